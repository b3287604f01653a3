"""Kinds of lemma that the fast packs must get right."""

import pytest

import ppattach
from ppattach.packs.pack import find_pack
from ppattach.packs.profile import load_profile
from ppattach.parsing.fast import FastParser

KINDS = {
    "silent e": ("en", "VERB", "lysed/lyse centrifuged/centrifuge eluted/elute assayed/assay"),
    "Latin and Greek": ("en", "NOUN", "nuclei/nucleus criteria/criterion cortices/cortex"),
}


@pytest.mark.parametrize("kind", KINDS)
def test_lemmas_given_the_tag(kind):
    code, tag, pairs = KINDS[kind]
    profile = load_profile(code)
    parser = FastParser(profile, find_pack(profile))
    expected = dict(pair.split("/") for pair in pairs.split())
    assert {form: parser.lemma(form, tag) for form in expected} == expected


SENTENCES = [
    ("en", "The samples were centrifuged for an hour.", "centrifuged", "centrifuge"),
    ("en", "The nuclei were stained with a dye.", "nuclei", "nucleus"),
    ("eu", "Partida euriagatik eten zuten.", "euriagatik", "euri"),
    ("eu", "Grebagatik ez da trenik ibili.", "Grebagatik", "greba"),
]


def test_lemmas_from_raw_text():
    """The network gives the tags here, so one miss is allowed."""
    wrong = []
    for code, sentence, word, lemma in SENTENCES:
        [tree] = ppattach.load(code).parse(sentence)
        if (found := tree.lemmas[tree.forms.index(word)]) != lemma:
            wrong.append((word, found))
    assert len(wrong) <= 1, wrong
