"""Raw text through the real packs: floors over many sentences, and what must always hold."""

import pytest
from hypothesis import given
from hypothesis import strategies as st
from samples import SPANISH, decisions

CONSTRUCTIONS = [
    ("es", "Veo al gato con un telescopio.", "con", "Veo"),
    ("es", "Entregó las llaves al portero.", "al", "Entregó"),
    ("es", "La puerta del garaje está abierta.", "del", "puerta"),
    ("es", "Quiero dárselo a mi madre.", "a", "dárselo"),
    ("es", "Suspendieron el partido debido a la lluvia.", "debido a", "Suspendieron"),
    ("es", "El vuelo se retrasó debido al viento.", "debido al", "retrasó"),
    ("es", "En verano los niños duermen poco.", "En", "duermen"),
    ("es", "Está muy orgullosa de su hija.", "de", "orgullosa"),
    ("es", "¿Con quién hablaste ayer?", "Con", "hablaste"),
    ("es", "el camion choco contra un arbol", "contra", "choco"),
    ("en", "They cancelled the match due to the rain.", "due to", "cancelled"),
    ("en", "Sales fell due largely to the weather.", "due largely to", "fell"),
    ("en", "After the storm we repaired the roof.", "After", "repaired"),
    ("en", "She is proud of her son.", "of", "proud"),
    ("en", "Did you speak with the manager?", "with", "speak"),
    ("en", "Portrait of a lady", "of", "Portrait"),
    ("en", "i left my keys in the car", "in", "left"),
    ("en", "He cut the cake with a knife.", "with", "cut"),
    ("en", "He bought a house with a garden.", "with", "house"),
    ("en", "You can travel by train or by bus.", "by", "travel"),
    ("es", "Cortó la tarta con un cuchillo.", "con", "Cortó"),
    ("es", "Compró una casa con jardín.", "con", "casa"),
    ("es", "Leyó la carta del director de la escuela.", "de", "director"),
    ("es", "Debido a la huelga, cerraron el museo.", "Debido a", "cerraron"),
    ("es", "Me voy pal monte.", "pal", "voy"),
    ("eu", "Irakasleak liburua eman dio ikasleari.", "Erg", "eman"),
    ("eu", "Irakasleak liburua eman dio ikasleari.", "Dat", "eman"),
    ("eu", "Etxe handian bizi da.", "Ine", "bizi"),
    ("eu", "Lehendakaria ministroekin bildu zen.", "Com", "bildu"),
    ("eu", "Amaren lagunak etorri dira.", "Gen", "lagunak"),
]
LABELS = [  # a sentence, a word, a column of its tree, and the value there
    ("es", "Las niñas pidieron dos camiones.", 2, "lemmas", "pedir"),
    ("es", "Las niñas pidieron dos camiones.", 4, "lemmas", "camión"),
    ("es", "Las niñas pidieron dos camiones.", 1, "tags", "NOUN"),
    ("es", "Las niñas pidieron dos camiones.", 1, "genders", "Fem"),
    ("es", "Las niñas pidieron dos camiones.", 1, "numbers", "Plur"),
    ("es", "Las niñas pidieron dos camiones.", 1, "relations", "nsubj"),
    ("es", "Las niñas pidieron dos camiones.", 4, "heads", 2),
    ("es", "Gastaron los recursos del país.", 2, "lemmas", "recurso"),
    ("es", "Salió para comprar pan.", 1, "relations", "mark"),
    ("en", "She wants to give up the job.", 4, "relations", "compound:prt"),
    ("en", "The children ate.", 2, "lemmas", "eat"),
    ("eu", "Etxera doala esan zuen.", 1, "lemmas", "joan"),
    ("eu", "Dirua daukalako erosi du.", 1, "lemmas", "eduki"),
    ("eu", "Etxera doala esan zuen.", 0, "cases", "All"),
]


def test_the_packs_get_nine_in_ten_constructions_right(load):
    wrong = [
        text
        for language, text, marker, head in CONSTRUCTIONS
        if {a.marker.text: a.head.text for a in load(language)(text)}.get(marker) != head
    ]
    assert len(wrong) <= len(CONSTRUCTIONS) / 10, wrong


def test_the_packs_get_nine_in_ten_labels_right(load):
    wrong = [
        (text, value)
        for language, text, word, column, value in LABELS
        if getattr(load(language).parse(text)[0], column)[word] != value
    ]
    assert len(wrong) <= len(LABELS) / 10, wrong


@pytest.mark.parametrize(
    ("language", "text", "sentences"),
    [
        ("es", "El Sr. Gómez llegó. ¿Dónde estaba? «Aquí», dijo.", 3),
        ("en", '"Stop. Wait for me!" she said. He waited.', 3),
        ("en", "A title\n\nAnd a line\nthat goes on.", 2),
        ("eu", "XX. mendean jaio zen. 2. postua lortu zuen.", 2),
    ],
)
def test_sentences(load, language, text, sentences):
    assert len(load(language).parse(text)) == sentences


def test_wrapping_changes_no_decision(load):
    text = " ".join(SPANISH * 150)  # long enough to be split a slice at a time
    wrapped = text.replace(" l", "\r\nl").replace(" d", "\nd")
    plain, found = ([a.to_dict() for a in load("es")(t)] for t in (text, wrapped))
    assert decisions(found) == decisions(plain)
    assert plain[-1]["sentence"] == 449


def test_company_changes_no_decision(load):
    assert list(load("es").pipe(["", *SPANISH])) == [[], *map(load("es"), SPANISH)]


@given(st.lists(st.permutations("Juan vio el barco con luces en MADRID".split()), max_size=20))
def test_sentences_of_one_length_share_a_run_of_the_network_and_no_result(load, orders):
    texts = [" ".join(words) for words in orders]
    assert list(load("es").pipe(texts)) == [*map(load("es"), texts)]


def test_pipe_is_lazy(load):
    def endless():
        while True:
            yield SPANISH[0]

    assert next(load("es").pipe(endless())) == load("es")(SPANISH[0])


WORDS = "veo el gato con de del en y the of with saw etxean zuen".split()
WORDS += 'camio\u0301n 👩\u200d🔬 , . ( ) " 3,5 e-mail \x1b'.split()
TEXTS = st.lists(
    st.tuples(st.sampled_from(WORDS), st.sampled_from([" ", " ", " ", "\t", "\r\n", "\n\n", ""])),
    max_size=60,
)


@given(
    TEXTS,
    st.sampled_from(["es", "en", "eu"]),
    st.sampled_from(["combined", "nearest", "mono1+noun"]),
)
def test_offsets_slice_the_text_and_decisions_form_no_cycle(load, pieces, language, method):
    text = "".join(word + gap for word, gap in pieces)
    arcs = {}
    for a in load(language, method=method)(text):
        assert text[a.offset : a.offset + len(a.text)] == a.text
        for span in (a.noun, a.phrase, *(c.head for c in a.candidates)):
            assert a.text[span.start : span.end] == span.text
        assert a.phrase.start <= a.noun.start < a.noun.end <= a.phrase.end
        if a.head:
            assert not a.phrase.start <= a.head.start < a.phrase.end
            assert sum(c.probability for c in a.candidates) == pytest.approx(1, abs=1e-4)
            arcs[a.offset + a.noun.start] = a.offset + a.head.start
    for word in arcs:
        for _ in arcs:
            word = arcs.get(word)
        assert word not in arcs


@given(TEXTS)
def test_every_parse_is_a_tree(load, pieces):
    for sentence in load("es").parse(" ".join(word for word, _ in pieces * 4)):
        assert sentence.heads.count(-1) == 1
        tops = sentence.heads
        for _ in range(10):
            tops = [top if top == -1 else tops[top] for top in tops]
        assert set(tops) == {-1}


def test_a_run_on_is_cut_into_sentences_of_bounded_length(load):
    found = load("en")("She sat " + "on the mat of the cat " * 2000)
    assert len(found) > 3500
    assert max(len(a.text.split()) for a in found) <= 128
    assert load("en")("x" * 1_000_000) == []
