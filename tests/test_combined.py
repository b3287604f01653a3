"""The default method: confidence, a user's corpus and a count service."""

import pytest
from fake_services import FakeWikipedia
from samples import SPANISH, conllu, heads

import ppattach

DOUBTFUL = "They tested the serum with antibodies."


def chance(attachment, word):
    return next(c.probability for c in attachment.candidates if c.head.text == word)


def test_min_confidence_abstains(load):
    text = " ".join(SPANISH)
    confidences = [a.confidence for a in load("es")(text)]
    limit = sorted(confidences)[2]
    strict = ppattach.load("es", min_confidence=limit - 1e-6)(text)
    assert [a.head is None for a in strict] == [confidence < limit for confidence in confidences]


def test_a_related_corpus_is_heard_and_an_unrelated_one_is_not(load, index, write):
    related = (
        "test/test/VERB/0/root serum/serum/NOUN/1/obj with/with/ADP/4/case "
        "antibodies/antibody/NOUN/2/nmod"
    )
    corpus = conllu(*[related] * 30, *["test/test/VERB/0/root cells/cell/NOUN/1/obj"] * 200)
    adapted = ppattach.load("en", evidence=index(write("c.conllu", corpus), language="en"))
    before, after = (chance(resolver(DOUBTFUL)[0], "serum") for resolver in (load("en"), adapted))
    assert after / (1 - after) > 2 * before / (1 - before)
    assert {count.source for count in adapted(DOUBTFUL)[0].candidates[0].evidence} == {
        "index",
        "en pack",
    }
    other = "The king signed a treaty with the city."
    assert adapted(other)[0].confidence == pytest.approx(load("en")(other)[0].confidence, abs=0.02)


def test_a_service_is_asked_only_about_doubtful_phrases(load, monkeypatch, tmp_path):
    text = " ".join(SPANISH) + " Vio un barco con luces. Anunció un plan en Madrid."
    doubtful = [a for a in load("es")(text) if a.confidence < 0.9]
    with FakeWikipedia(["Nada."]) as server:
        for name, value in server.environment(tmp_path).items():
            monkeypatch.setenv(name, value)
        resolver = ppattach.load("es", evidence=server.spec)
        resolver("La puerta del garaje está abierta.")
        assert not server.requests
        assert heads(resolver(text)) == heads(load("es")(text))
        assert 0 < len(server.requests) <= 3 * 14 * len(doubtful)
