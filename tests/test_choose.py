"""`choose`: heads that the caller has found, with no sentence."""

import pytest
from hypothesis import given
from hypothesis import strategies as st
from samples import PORTUGUESE, conllu

from ppattach import PpattachError
from ppattach.evaluation.lists import cut_lists
from ppattach.io.conllu import parse_blocks

WORDS = st.sampled_from(["put", "book", "the", "of", "Paris", "5", "%", "New York", "saw", "él"])
HEADS = WORDS | st.tuples(WORDS, st.sampled_from(["VERB", "NOUN", "ADJ", "nnp"]))
LISTS = [
    ("en", "give child glass", "of milk", "glass"),
    ("en", "wrote friend letter death", "of king", "death"),
    ("en", "said minister wanted raise price", "of bread", "price"),
    ("en", "woman put red book", "into bag", "put"),
    ("en", "company said sent workers", "to prison", "sent"),
    ("en", "police think thief stole money", "from bank", "stole"),
    ("en", "put book", "on table", "put"),
    ("en", "read history", "of art", "history"),
    ("es", "dar niño vaso", "de leche", "vaso"),
    ("es", "ministro dijo subirá precio", "de pan", "precio"),
    ("es", "mujer quiere meter llaves", "en bolso", "meter"),
    ("eu", "jan bildu", "Com ministro", "bildu"),
]


def test_most_plain_lists_are_right(load):
    wrong = [
        heads
        for language, heads, phrase, right in LISTS
        if load(language).choose(heads.split(), *phrase.split()).head.text != right
    ]
    assert len(wrong) <= 2, wrong


@pytest.mark.parametrize("language", ["en", "es", "eu", PORTUGUESE / "profile.toml"])
@given(heads=st.lists(HEADS, min_size=1, max_size=9), marker=st.sampled_from(["de", "out of"]))
def test_an_index_is_a_place_in_the_callers_list(load, language, heads, marker):
    answer = load(language).choose(heads, marker, "box")
    words = [head if isinstance(head, str) else head[0] for head in heads]
    assert sorted((c.head.index, c.head.text) for c in answer.candidates) == list(enumerate(words))
    assert answer.head == answer.candidates[0].head
    assert answer.text == " ".join([*words, marker, "box"])


def test_many_at_once_are_as_one_by_one(load):
    choices = [(heads.split(), *phrase.split()) for _, heads, phrase, _ in LISTS[:8]]
    choices.append((["book"] * 100, "of", "art"))
    one_by_one = [load("en").choose(*choice).to_dict() for choice in choices]
    assert [answer.to_dict() for answer in load("en").choose_all(choices)] == one_by_one


@pytest.mark.parametrize("verb, noun", [("verb", "noun"), ("VBD", "NN"), ("v", "N")])
def test_other_names_of_tags(load, verb, noun):
    expected = load("en").choose([("book", "VERB"), ("run", "NOUN")], "in", "May")
    answer = load("en").choose([("book", verb), ["run", noun]], "in", "May")
    assert answer.to_dict() == expected.to_dict()


def test_heads_without_tags_go_by_their_counts(load):
    answer = load("en").choose(["woman", "wrote", "Paris", ("book", "VERB")], "in", "May")
    tags = {candidate.head.text: candidate.head.upos for candidate in answer.candidates}
    assert tags == {"woman": "NOUN", "wrote": "VERB", "Paris": "PROPN", "book": "VERB"}


@pytest.mark.parametrize(
    "heads, cause",
    [
        ([], "1 to 100 heads"),
        ("put book", "1 to 100 heads"),
        (["book"] * 101, "1 to 100 heads"),
        ([("put", "verbo")], "'verbo' is not the tag of a head"),
        ([("on", "ADP")], "'ADP' is not the tag of a head"),
        (["put", None], "None is not a head"),
        (["put", " "], "' ' is not a head"),
    ],
)
def test_what_is_refused(load, heads, cause):
    with pytest.raises(PpattachError, match=cause):
        load("en").choose(heads, "on", "table")


def test_lists_are_cut_from_a_treebank(load):
    text = conllu(
        "Men/man/NOUN/4/nsubj in/in/ADP/3/case hats/hat/NOUN/1/nmod cut/cut/VERB/0/root "
        "it/it/PRON/4/obj with/with/ADP/7/case saws/saw/NOUN/4/obl"
    )
    [block] = parse_blocks(text.splitlines(keepends=True), "text")
    heads = [("Men", "NOUN"), ("hats", "NOUN"), ("cut", "VERB")]
    assert list(cut_lists(block.tree(), load("en").profile)) == [(heads, "with", "saws", 2)]


@pytest.mark.parametrize("language", ["en", "it"])
def test_a_large_model_chooses_too(load, large, language):
    answer = load(language, model=large).choose(["put", "hat", "box"], "in", "van")
    assert sorted(candidate.head.index for candidate in answer.candidates) == [0, 1, 2]
