"""Repair in each scheme, from a file and in a spaCy Doc. Rules say where the phrases belong."""

import json
import random
from pathlib import Path

import pytest
import spacy
import udtools
from samples import conllu
from spacy.tokens import Doc

from ppattach import PpattachError
from ppattach.packs.profile import load_profile
from ppattach.repair.enhanced import everyday_markers
from ppattach.trees.walking import has_cycle

CUT = "She/she/PRON/2/{} cut/cut/VERB/0/{} bread/bread/NOUN/2/{} with/with/ADP/{} saws/saw/NOUN/{}"
UNIVERSAL = CUT.format("nsubj", "root", "obj", "5/case", "3/nmod")
SPACY = CUT.format("nsubj", "ROOT", "dobj", "3/prep", "4/pobj")
BASED = (
    "It/it/PRON/3/nsubj was/be/AUX/3/aux computed/compute/VERB/0/root based/base/VERB/3/{} "
    "on/on/ADP/{} the/the/DET/7/det stream/stream/NOUN/{}"
)


@pytest.fixture
def rules(write):
    rows = "cut\twith\tsaw\ncompute\ton\tstream\nstay\tdue to\train\n"
    return write("rules.tsv", f"head\tmarker\tnoun\n{rows}Lee\tfrom\tLeeds\nAnn\tfrom\tLeeds\n")


@pytest.fixture(params=["file", "component"])
def repair(request, run, write, rules):
    """The head and relation of each word, after repair by either front."""

    def from_file(words):
        result = run("repair", write("a.conllu", conllu(words)), "-l", "en", "--rules", rules)
        if result.status:
            raise PpattachError(result.refusal())
        rows = [line.split("\t") for line in result.out.splitlines() if line]
        return [f"{row[6]}/{row[7].lower()}" for row in rows]

    nlp = spacy.blank("en")
    component = nlp.add_pipe("ppattach", config={"repair": True, "rules": str(rules)})

    def from_doc(words):
        rows = [word.split("/") for word in words.split()]
        forms, _, tags, heads, deps = map(list, zip(*rows, strict=True))
        heads = [int(head) - 1 if int(head) else word for word, head in enumerate(heads)]
        doc = component(Doc(nlp.vocab, forms, heads=heads, deps=deps, pos=tags))
        return [f"{0 if t.head == t else t.head.i + 1}/{t.dep_.lower()}" for t in doc]

    return from_file if request.param == "file" else from_doc


def arcs(words):
    return [word.split("/", 3)[3].lower() for word in words.split()]


@pytest.mark.parametrize(("link", "expected"), [("xcomp", "2/obl"), ("advcl", "4/obl")])
def test_a_phrase_stays_on_either_half_of_a_verb_chain(repair, link, expected):
    words = (
        f"She/she/PRON/2/nsubj began/begin/VERB/0/root to/to/PART/4/mark cut/cut/VERB/2/{link} "
        "with/with/ADP/6/case saws/saw/NOUN/2/obl"
    )
    assert repair(words)[-1] == expected


def test_each_scheme_is_repaired_in_its_own_terms(repair):
    assert repair(UNIVERSAL) == ["2/nsubj", "0/root", "2/obj", "5/case", "2/obl"]
    assert repair(SPACY) == ["2/nsubj", "0/root", "2/dobj", "2/prep", "4/pobj"]


@pytest.mark.parametrize(
    "labels",
    [("advcl", "7/case", "4/obl"), ("prep", "4/prep", "5/pobj"), ("acl", "4/prep", "5/pobj")],
)
def test_a_noun_stays_with_the_verb_in_its_marker(repair, labels):
    assert repair(BASED.format(*labels)) == arcs(BASED.format(*labels))


def test_a_phrase_goes_to_the_whole_of_a_name(repair):
    words = (
        "She/she/PRON/2/nsubj met/meet/VERB/0/root Ann/Ann/PROPN/2/obj Lee/Lee/PROPN/3/flat "
        "from/from/ADP/6/case Leeds/Leeds/PROPN/{}"
    )
    assert repair(words.format("2/obl"))[5] == repair(words.format("3/nmod"))[5] == "3/nmod"


def test_a_marker_of_several_words_moves_whole(repair):
    words = (
        "We/we/PRON/2/nsubj stayed/stay/VERB/0/ROOT hours/hour/NOUN/2/npadvmod "
        "due/due/ADP/3/prep to/to/ADP/4/pcomp rain/rain/NOUN/4/pobj"
    )
    assert repair(words)[3:] == ["2/prep", "4/pcomp", "4/pobj"]


@pytest.mark.parametrize(
    "labels, name",
    [
        (("sb", "ROOT", "oa", "3/mnr", "4/nk"), "TIGER"),
        (("subj", "root", "comp:obj", "3/udep", "4/comp:obj"), "SUD"),
        (("nsubj", "root", "dobj", "5/case", "3/nmod"), "version 1"),
        (("a0", "root", "a1", "3/link", "4/arg"), r"unknown scheme \(relations: a0, a1, link"),
    ],
)
def test_another_scheme_is_refused_by_name(repair, labels, name):
    with pytest.raises(PpattachError, match=name):
        repair(CUT.format(*labels))


def test_trees_without_labels_are_refused(run, write):
    file = write("a.conllu", conllu(*[CUT.format("dep", "root", "dep", "3/dep", "4/dep")] * 20))
    assert "unknown scheme (relations: dep, root)" in run("repair", file, "-l", "en").refusal()


def test_one_strange_label_is_no_other_scheme(repair):
    assert repair(UNIVERSAL.replace("nsubj", "nsbj"))[4] == "2/obl"


def test_any_tree_stays_a_tree(repair):
    rng, moved = random.Random(0), 0
    forms = [word.rsplit("/", 2)[0] for word in f"{SPACY} and/and/CCONJ/_/_ {SPACY}".split()]
    for _ in range(25):
        order = rng.sample(range(len(forms)), len(forms))
        heads = {word: rng.choice(order[:place]) + 1 for place, word in enumerate(order) if place}
        labels = {"with": "prep", "saws": "pobj"}
        words = " ".join(
            f"{form}/{heads.get(word, 0)}/{labels.get(form[:4], 'dep')}"
            for word, form in enumerate(forms)
        )
        after = [int(arc.split("/")[0]) - 1 for arc in repair(words)]
        assert not has_cycle(after) and after.count(-1) == 1
        moved += after != [heads.get(word, 0) - 1 for word in range(len(forms))]
    assert moved


SUCH_AS = (
    "She/she/PRON/2/nsubj/_/2:nsubj cut/cut/VERB/0/root/_/0:root bread/bread/NOUN/2/obj/_/2:obj "
    "such/such/ADJ/6/case/_/6:case as/as/ADP/4/fixed/_/4:fixed rye/rye/NOUN/3/nmod/_/3:nmod:such_as"
)


def test_an_enhanced_label_is_made_only_if_it_is_known(run, write):
    rules = write("such.tsv", "head\tmarker\tnoun\ncut\tsuch as\trye\n")
    precedent = "a/a/X/0/root/_/0:root b/b/X/1/obl/_/1:obl:such_as"
    for sentences, label in (([SUCH_AS], "2:obl"), ([SUCH_AS, precedent], "2:obl:such_as")):
        out = run("repair", write("a.conllu", conllu(*sentences)), "-l", "en", "--rules", rules).out
        assert out.splitlines()[5].split("\t")[6:9] == ["2", "obl", label]


@pytest.mark.parametrize("language", ["en", "nl", "it", "pt"])
def test_the_validator_takes_short_markers_under_verbs_and_nouns(language):
    lists = json.loads((Path(udtools.__file__).parent / "data/edeprels.json").read_bytes())
    allowed = lists["edeprels"][language]
    markers = everyday_markers(load_profile(language))
    kinds = [allowed[marker]["extends"] for marker in markers if marker in allowed]
    assert kinds and all(("obl" in found) == ("nmod" in found) for found in kinds)


def test_check_takes_several_files_and_names_each_sentence(run, write, rules):
    files = [
        write("a.conllu", "# sent_id = news-7\n" + conllu(UNIVERSAL)),
        write("b.conllu", conllu(SPACY)),
    ]
    command = ["repair", *files, "-l", "en", "--rules", rules]
    records = run(*command, "--check", "-f", "jsonl").records
    assert [(r["file"], r["line"], r["sent_id"], r["current"]["text"]) for r in records] == [
        (str(files[0]), 6, "news-7", "bread"),
        (str(files[1]), 4, None, "bread"),
    ]
    assert "a.conllu:6: sent_id news-7: saws hangs from bread" in run(*command, "--check").out
    assert "one file at a time" in run(*command).refusal()


def test_check_fails_on_request(run, write, rules):
    command = ["repair", write("a.conllu", conllu(UNIVERSAL)), "-l", "en", "--rules", rules]
    statuses = [run(*command, "--check", "--max-doubts", most).status for most in (0, 1)]
    assert statuses == [1, 0]
    assert "options of --check" in run(*command, "--max-doubts", 0).refusal()


def test_check_lists_from_a_given_doubt_up(run, write):
    both = write("a.conllu", conllu(UNIVERSAL, UNIVERSAL.replace("3/nmod", "2/obl")))
    command = ["repair", both, "-l", "en", "--check", "-f", "jsonl", "--trust", 1e9]
    assert len(run(*command).records) == 0
    assert len(run(*command, "--doubt", 0).records) == 1
