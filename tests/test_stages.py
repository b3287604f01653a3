"""Phrases, candidates, the decided tree and the records, from hand-built parses."""

import copy
import pickle

import pytest
from handbuilt import reading, resolved
from hypothesis import given
from hypothesis import strategies as st

from ppattach.assembly import attachments
from ppattach.trees.walking import has_cycle

SAW = "She/PRON/nsubj/2 saw/VERB/root/0 cats/NOUN/obj/2"


def facts(found):
    return [(a.head and a.head.text, a.marker.lemma, a.noun.text) for a in found]


def arcs(tree):
    return [
        f"{form}<{relation}<{'' if head < 0 else tree.forms[head]}"
        for form, relation, head in zip(tree.forms, tree.relations, tree.heads, strict=True)
    ]


def test_a_record_is_a_whole_fact():
    spec = (
        f"{SAW} with/ADP/case/5 bells/NOUN/nmod/3=.7,2=.3 ,/PUNCT/punct/7 bows/NOUN/conj/5 "
        "and/CCONJ/cc/9 hats/NOUN/conj/5 ./PUNCT/punct/2"
    )
    [found], _ = resolved("en", spec)
    assert [(c.head.text, c.probability) for c in found.candidates] == [("cats", 0.7), ("saw", 0.3)]
    assert [(word.text, word.index) for word in found.conjuncts] == [("bows", 6), ("hats", 8)]
    assert found.row() | {"text": None} == {
        "sentence": 0, "offset": 0, "text": None, "file": None, "document": None,
        "marker": "with", "marker_lemma": "with",
        "noun": "bells", "noun_lemma": "bells", "noun_start": 18, "noun_end": 23,
        "phrase": "with bells , bows and hats", "phrase_start": 13, "phrase_end": 39,
        "head": "cats", "head_lemma": "cats", "head_upos": "NOUN", "head_start": 8, "head_end": 12,
        "confidence": 0.7, "method": "structure", "model": "by hand", "relation": "nmod",
        "runner_up": "saw", "runner_up_probability": 0.3,
        "conjuncts": "bows|hats", "conjunct_lemmas": "bows|hats",
    }  # fmt: skip


def test_the_closest_verb_and_noun_are_candidates_whatever_the_parser_says():
    [found], _ = resolved("en", f"{SAW} with/ADP/case/5 bells/NOUN/obl/2")
    assert [(c.head.text, round(c.probability)) for c in found.candidates] == [
        ("saw", 1),
        ("cats", 0),
    ]


def test_a_decision_moves_the_arc_its_label_and_the_spans_around_it():
    spec = "Veo/VERB/root/0 al/ADP/case/3 gato/NOUN/obj/1 con/ADP/case/5 gafas/NOUN/obl/1=.6,3=.4"
    found, tree = resolved("es", spec)
    assert [(a.phrase.text, a.relation) for a in found] == [
        ("al gato", "obj"),
        ("con gafas", "obl"),
    ]
    found, tree = resolved("es", spec, "noun")
    assert (found[0].head, found[0].relation, found[0].phrase.text) == (
        None,
        None,
        "al gato con gafas",
    )
    assert (found[1].relation, arcs(tree)[2:]) == (
        "nmod",
        ["gato<obj<Veo", "con<case<gafas", "gafas<nmod<gato"],
    )


def test_a_rule_is_in_the_tree(write):
    spec = f"{SAW} with/ADP/case/5 bells/NOUN/obl/2"
    [found], tree = resolved("en", spec, rules=write("r.tsv", "cats\twith\n"))
    assert (found.method, arcs(tree)[-1]) == ("rule", "bells<nmod<cats")


def test_an_abstention_leaves_the_parsers_arc():
    spec = f"{SAW} with/ADP/case/5 bells/NOUN/nmod/3=.6,2=.4"
    [found], tree = resolved("en", spec, min_confidence=0.9)
    assert (found.head, arcs(tree)[-1]) == (None, "bells<nmod<cats")


def test_conjoined_phrases_share_a_head_and_only_the_first_carries_the_arc():
    spec = (
        f"{SAW} in/ADP/case/5 May/PROPN/obl/2=.8,3=.2 or/CCONJ/cc/8 in/ADP/case/8 "
        "June/PROPN/conj/5 and/CCONJ/cc/10 July/PROPN/conj/5"
    )
    for method, head, relation in (("structure", "saw", "obl"), ("nearest", "cats", "nmod")):
        found, tree = resolved("en", spec, method)
        assert facts(found) == [(head, "in", "May"), (head, "in", "June")]
        assert [[word.text for word in a.conjuncts] for a in found] == [[], ["July"]]
        assert (arcs(tree)[4], arcs(tree)[7]) == (f"May<{relation}<{head}", "June<conj<May")


def test_two_decisions_that_would_form_a_cycle_cannot_both_stand():
    spec = (
        "Go/VERB/root/0 to/ADP/case/3 towns/NOUN/obl/1=.3,5=.7 "
        "in/ADP/case/5 Peru/PROPN/obl/1=.1,3=.9"
    )
    found, tree = resolved("en", spec)
    assert facts(found) == [("Go", "to", "towns"), ("towns", "in", "Peru")]
    assert found[0].reason == "the likelier head depends on this phrase"
    assert tree.heads == [-1, 2, 0, 4, 2]


@pytest.mark.parametrize(
    "marker",
    [
        "a/ADP/case/5 través/NOUN/fixed/2 del/ADP/fixed/2 río/NOUN/obl/1",
        "a/ADP/case/3 través/NOUN/obl/1 del/ADP/case/5 río/NOUN/nmod/3",
        "a/ADP/case/5 través/NOUN/obl/1 del/ADP/fixed/2 río/NOUN/obl/1",
        "a/ADP/case/1 través/NOUN/fixed/2 del/ADP/fixed/2 río/NOUN/obl/1",
    ],
)
def test_a_marker_of_several_words_has_one_form_however_it_was_parsed(marker):
    [found], tree = resolved("es", f"Huyó/VERB/root/0 {marker}")
    assert (found.marker.text, facts([found])) == ("a través del", [("Huyó", "a través de", "río")])
    assert arcs(tree)[1:] == ["a<case<río", "través<fixed<a", "del<fixed<a", "río<obl<Huyó"]


@pytest.mark.parametrize(
    ("language", "spec", "markers"),
    [
        (
            "en",
            f"{SAW} due/ADJ/advmod/2 only/ADV/advmod/4 to/ADP/case/7 luck/NOUN/obl/4",
            ["due to"],
        ),
        ("en", f"{SAW} from/ADP/case/6 under/ADP/case/6 beds/NOUN/obl/2", ["from under"]),
        ("en", f"{SAW} while/SCONJ/mark/6 on/ADP/case/6 leave/NOUN/advcl/2", ["on"]),
        ("en", f"{SAW} at/ADP/case/5 least/ADJ/nmod/6 twice/ADV/advmod/2", []),
        ("en", f"{SAW} at/ADP/case/6 most/ADJ/amod/6 farms/NOUN/obl/2", ["at"]),
        ("en", f"{SAW} //ADP/case/5 day/NOUN/nmod/3 x/ADP/case/7 2/NUM/nmod/5", []),
        ("en", f"{SAW} to/PART/mark/5 adopt/VERB/acl/3", []),
        ("en", "It/PRON/nsubj/4 is/AUX/cop/4 in/ADP/case/4 town/NOUN/root/0", []),
        ("es", "Dio/VERB/root/0 gracias/NOUN/obj/1 a/ADP/case/4 Juan/PROPN/obl/1", ["a"]),
        ("es", "Huyó/VERB/root/0 segun/ADP/case/3 Ana/PROPN/obl/1", ["según"]),
        ("es", "Huyó/VERB/root/0 pal/ADP/case/3 monte/NOUN/obl/1", ["para"]),
    ],
)
def test_what_is_a_marker(language, spec, markers):
    assert [a.marker.lemma for a in resolved(language, spec)[0]] == markers


def test_basque_phrases_have_the_case_of_their_last_word_or_a_postposition():
    spec = (
        "Amak/NOUN/nsubj/6/Case=Erg etxe/NOUN/obl/6 handian/ADJ/amod/2/Case=Ine "
        "ni/PRON/obl/6 gabe/ADP/case/4 jan/VERB/root/0"
    )
    found, _ = resolved("eu", spec)
    assert [(a.marker.text, a.phrase.text, a.relation) for a in found] == [
        ("Erg", "Amak", "nsubj"),
        ("Ine", "etxe handian", "obl"),
        ("gabe", "ni gabe", "obl"),
    ]


def test_counts_show_beside_the_parsers_own_probability_and_survive_pickling():
    spec = (
        "They/PRON/nsubj/2 put/VERB/root/0 book/NOUN/obj/2 on/ADP/case/5 table/NOUN/nmod/3=.6,2=.4"
    )
    [found], _ = resolved("en", spec, "combined")
    rank, verb = next((i, c) for i, c in enumerate(found.candidates) if c.head.text == "put")
    assert verb.probability != verb.structure < 0.5
    assert sum(c.structure for c in found.candidates) == pytest.approx(1)
    assert [count.query for count in verb.evidence] == ["put on table", "put on *", "put"]
    assert verb.evidence[1].count == found.to_dict()["candidates"][rank]["evidence"][1]["count"] > 0
    assert pickle.loads(pickle.dumps(found)) == found


WORDS = ["ver/VERB/acl", "gato/NOUN/nmod", "pan/NOUN/conj", "Ana/PROPN/obj", ",/PUNCT/punct"]
WORDS += ["con/ADP/case", "de/ADP/case", "a/ADP/case", "través/NOUN/fixed", "debido/ADJ/obl"] * 2


@st.composite
def parses(draw):
    """Any tree, with a second option for each word that need not make one."""
    words = draw(st.lists(st.sampled_from(WORDS), min_size=2, max_size=14))
    order = draw(st.permutations(range(1, len(words) + 1)))
    words[order[0] - 1] = "vio/VERB/root/0"
    for place, word in enumerate(order[1:], 1):
        head = draw(st.sampled_from(order[:place]))
        other = draw(st.sampled_from(order))
        words[word - 1] += f"/{head}=.4,{other}=.6" if other not in (head, word) else f"/{head}"
    return " ".join(words)


@given(
    st.lists(parses(), min_size=8, max_size=8), st.sampled_from(["structure", "nearest", "noun"])
)
def test_decisions_make_one_tree_that_agrees_with_the_records_and_change_no_input(specs, method):
    for spec in specs:
        resolver, text = reading("es", spec, method)
        phrases = resolver.find(next(resolver.batches(resolver.sentences(text))))
        before = copy.deepcopy((phrases.parse.heads, phrases.parse.relations, phrases.items))
        decisions = resolver.decide(phrases)
        [found], tree = attachments(decisions), decisions.parse
        assert (phrases.parse.heads, phrases.parse.relations, phrases.items) == before
        assert not has_cycle(tree.heads)
        assert [
            h for h, r in zip(tree.heads, tree.relations, strict=True) if h < 0 or r == "root"
        ] == [-1]
        assert tree.relations[tree.heads.index(-1)] == "root"
        for phrase, attachment in zip(decisions.phrases, found, strict=True):
            if attachment.head:
                assert tree.heads[phrase.leader] == attachment.head.index
                assert tree.relations[phrase.leader] == attachment.relation


def test_a_preposition_fused_with_its_pronoun_is_a_phrase():
    spec = "Nos/PRON/iobj/2 falou/VERB/root/0 disso/PRON/obj/2 o/DET/det/5 pai/NOUN/nsubj/2"
    found, _ = resolved("pt", f"{spec} dele/PRON/nmod/5")
    facts = [(a.head.text, a.marker.lemma, a.phrase.text) for a in found]
    assert facts == [("falou", "de", "disso"), ("pai", "de", "dele")]
