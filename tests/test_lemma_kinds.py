"""Kinds of lemma that the fast packs must get right."""

import pytest

import ppattach
from ppattach.packs.pack import find_pack
from ppattach.packs.profile import load_profile
from ppattach.parsing.fast import FastParser

KINDS = {
    "clitic clusters": ("es", "VERB", "díselo/decir explícamelo/explicar dámelas/dar vámonos/ir"),
    "vosotros": ("es", "VERB", "comisteis/comer saldréis/salir hablabais/hablar venid/venir"),
    "voseo": ("es", "VERB", "querés/querer vení/venir mirá/mirar contame/contar"),
    "shifted accents": ("es", "NOUN", "resúmenes/resumen líquenes/liquen vértices/vértice"),
    "silent e": ("en", "VERB", "lysed/lyse centrifuged/centrifuge eluted/elute assayed/assay"),
    "Latin and Greek": ("en", "NOUN", "nuclei/nucleus criteria/criterion cortices/cortex"),
    "rare cases": ("eu", "NOUN", "euriagatik/euri grebagatik/greba emaitzengatik/emaitza"),
}


@pytest.mark.parametrize("kind", KINDS)
def test_lemmas_given_the_tag(kind):
    code, tag, pairs = KINDS[kind]
    profile = load_profile(code)
    parser = FastParser(profile, find_pack(profile))
    expected = dict(pair.split("/") for pair in pairs.split())
    assert {form: parser.lemma(form, tag) for form in expected} == expected


SENTENCES = [
    ("es", "Díselo con calma.", "Díselo", "decir"),
    ("es", "Explícamelo con un ejemplo.", "Explícamelo", "explicar"),
    ("es", "Vos querés café con leche.", "querés", "querer"),
    ("es", "Vení a la oficina.", "Vení", "venir"),
    ("es", "Anoche comisteis en la terraza.", "comisteis", "comer"),
    ("es", "Leyó los resúmenes en el tren.", "resúmenes", "resumen"),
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
