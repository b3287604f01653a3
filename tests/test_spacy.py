"""The spaCy component, found through its entry point."""

import pytest
import spacy
from spacy.tokens import Doc, DocBin

import ppattach

BASQUE = "Kaixo. Lehendakaria ministroekin bildu zen."


def repairing(language, words, heads, deps, tags):
    nlp = spacy.blank(language)
    doc = Doc(nlp.vocab, words.split(), heads=heads, deps=deps.split(), pos=tags.split())
    return nlp.add_pipe("ppattach", config={"repair": True})(doc)


@pytest.fixture(scope="module")
def basque():
    nlp = spacy.blank("eu")
    nlp.add_pipe("ppattach")
    return nlp


def summary(doc):
    return [
        (doc[a["noun"]["token"]].text, doc[a["head"]["token"]].text, a["sentence"])
        for a in doc._.attachments
    ]


def test_blank_basque(basque):
    assert summary(basque(BASQUE)) == [("Lehendakaria", "bildu", 1), ("ministroekin", "bildu", 1)]
    assert basque("")._.attachments == []


def test_it_survives_saving_and_processes(basque, tmp_path):
    expected = summary(basque(BASQUE))
    basque.to_disk(tmp_path)
    assert summary(spacy.load(tmp_path)(BASQUE)) == expected
    stored = DocBin(docs=[basque(BASQUE)], store_user_data=True).to_bytes()
    assert [summary(doc) for doc in DocBin().from_bytes(stored).get_docs(basque.vocab)] == [
        expected
    ]
    assert [summary(doc) for doc in basque.pipe([BASQUE] * 6, n_process=2, batch_size=2)] == [
        expected
    ] * 6


def test_english_moves_the_preposition():
    doc = repairing(
        "en",
        "She put the keys into boxes",
        [1, 1, 3, 1, 3, 4],
        "nsubj ROOT det dobj prep pobj",
        "PRON VERB DET NOUN ADP NOUN",
    )
    assert (doc[4].head.text, doc[4].dep_, doc[5].head.text) == ("put", "prep", "into")


def test_english_keeps_be_as_a_head():
    doc = repairing(
        "en",
        "In winter roads are icy",
        [3, 0, 3, 3, 3],
        "prep pobj nsubj ROOT acomp",
        "ADP NOUN NOUN AUX ADJ",
    )
    assert doc[0].head.text == "are"


def test_spanish_moves_the_noun():
    doc = repairing(
        "es",
        "Metió las llaves en cajas",
        [0, 2, 0, 4, 2],
        "ROOT det obj case nmod",
        "VERB DET NOUN ADP NOUN",
    )
    assert (doc[4].head.text, doc[4].dep_) == ("Metió", "obl")


def test_no_move_makes_a_cycle_or_crosses_a_sentence():
    doc = repairing(
        "es",
        "Ayer metió llaves en cajas",
        [0, 4, 1, 4, 0],
        "ROOT acl obj case nmod",
        "ADV VERB NOUN ADP NOUN",
    )
    assert [token.head.i for token in doc] == [0, 4, 1, 4, 0]
    doc = repairing(
        "es",
        "Metió las llaves en cajas",
        [0, 2, 2, 4, 2],
        "ROOT det ROOT case nmod",
        "VERB DET NOUN ADP NOUN",
    )
    assert [sentence.start for sentence in doc.sents] == [0, 1]


def test_the_pipelines_error_handler_gets_only_the_doc_at_fault():
    nlp, lost = spacy.blank("en"), []
    nlp.add_pipe("ppattach")
    texts = ["She sat on it.", "a \x00 b", "He ran to it."]
    with pytest.raises(ppattach.PpattachError):
        list(nlp.pipe(texts))
    nlp.set_error_handler(lambda name, _, docs, error: lost.append((name, [d.text for d in docs])))
    assert [doc.text for doc in nlp.pipe(texts)] == [texts[0], texts[2]]
    assert lost == [("ppattach", [texts[1]])]
