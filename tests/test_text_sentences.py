"""Sentences, line layouts and run-ons."""

import textwrap
import tracemalloc
from functools import cache
from itertools import islice

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ppattach.packs.profile import load_profile
from ppattach.text.blocks import Layout
from ppattach.text.reader import Reader
from ppattach.text.runons import cuts

SENTENCES = [
    "Dr. Okafor drove from Lagos to Abuja in 1998 with her brother Daniel and two friends.",
    "They stopped at a market near the river.",
    "Prices had risen by 12 percent since March, according to the National Bureau of Statistics.",
    "Nobody bought anything.",
    "In the evening Daniel wrote a long letter to The Guardian about the state of the roads.",
    "It was never printed.",
]


@cache
def reader(language):
    return Reader(load_profile(language))


def split(text, language="en", layout=Layout.AUTO):
    return [text[start:end] for start, end in reader(language).spans(text, layout)]


def unwrapped(text):
    return [" ".join(sentence.split()) for sentence in split(text)]


# A bar follows each sentence but the last.
@pytest.mark.parametrize(
    ("language", "marked"),
    [
        ("en", "Mrs. Lee met J. A. Reed at 5 p.m. on St. Anne Road.| He was late."),
        ("en", "They moved to the U.S.| The U.S. Senate agreed."),
        ("en", "We grew B. subtilis and wheat cv. Apache, as in Fig. 2 of Li et al. (2001)."),
        ("en", "The hosp. director read subs. 4 aloud."),
        ("en", "Wait for me.| I said no.| Peter ate a fig.| Ann slept for 20 ms.| Bob woke."),
        (
            "en",
            "‘It is late.| We must go.’| (She left.| He stayed.)| It was the '80s.| So it goes.",
        ),
        ("en", '"Why?" she asked.| "Well... because."| Cells died.[4]| Mice lived.'),
        ("en", "The bus left.|In the end we walked.| Open notes.txt or java.util.List now."),
        ("en", "i got home.| it was late!| nobody came"),
        (
            "es",
            "Vi el mar.| Con eso basta.| Dije que no.| Luis leyó el art. 5 el 3 de mar. de 2020.",
        ),
        ("es", "Medía 4 cm.| Ingresó con 38 °C.| Mejoró en EE. UU. con el Dr. De la Torre."),
        ("es", "—¿Vienes? —preguntó.| —Sí.|¿Y tú?"),
        ("eu", "3. Mailan jokatu zuen II. Mundu Gerran.| 1950. urtean hil zen.| 2. postua du."),
    ],
)
def test_sentences(language, marked):
    assert split(marked.replace("|", ""), language) == [s.strip() for s in marked.split("|")]


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r\r\n", "\r", " \n"])
@pytest.mark.parametrize("width", range(24, 130, 7))
def test_wrapped_prose_with_a_heading(width, end):
    lines = ["A trip north", *textwrap.wrap(" ".join(SENTENCES * 2), width)]
    assert unwrapped(end.join(lines)) == ["A trip north", *SENTENCES * 2]


@pytest.mark.parametrize("change", [str, lambda s: s[:-1], lambda s: s[:-1].lower(), str.upper])
def test_a_sentence_a_line(change):
    lines = list(map(change, SENTENCES))
    assert split("\n".join(lines)) == lines


@pytest.mark.parametrize("mark", ["- ", "* ", "• ", "{}. ", "({}) ", "## "])
def test_items_lose_their_marks(mark):
    items = [sentence[:-1] for sentence in SENTENCES]
    lines = [mark.format(number) + item for number, item in enumerate(items, 1)]
    if mark != "## ":
        lines = [textwrap.fill(line, 60, subsequent_indent="  ") for line in lines]
    assert unwrapped("\n".join(["What happened:", *lines])) == ["What happened:", *items]


@pytest.mark.parametrize(
    "marked",
    [
        "She opened the tin\nwith a key.",
        "she opened the tin with\na key",
        "We flew to\nParis in May.",
        "The committee will hear evidence from Professor\nReed in June.",
        "He wrote to Mr.\nReed.",
        "Sales by region|\nIn Peru they fell.",
        "Sales by region|\nPeru did best of all.",
        "Summary|\n=======|\nnothing changed.",
        "To do|\nbuy milk at the corner shop|\nring the bank",
        "move the box to the shed by the gate|\ntake the key from the hook by the door",
        "It goes|\n\non here.",
    ],
)
def test_short_texts(marked):
    assert split(marked.replace("|", "")) == [s.strip() for s in marked.split("|")]


def test_a_layout_can_be_forced():
    text = "Notes\nShe came\nby bus. He left."
    assert split(text, layout=Layout.LINES) == ["Notes", "She came", "by bus.", "He left."]
    assert split(text, layout=Layout.WRAPPED) == ["Notes\nShe came\nby bus.", "He left."]


def test_a_long_text_is_read_in_batches_with_the_same_result():
    assert unwrapped(textwrap.fill(" ".join(SENTENCES * 400), 60)) == SENTENCES * 400


def test_a_run_on_is_cut_at_punctuation():
    clause = "on the mat " * 30 + "it sat;"
    assert split(" ".join([clause] * 2)) == [f"{clause} {clause}"]
    assert split(" ".join([clause] * 4)) == [clause] * 4
    assert cuts((["word"] * 99 + [";"]) * 3) == [0, 100, 200, 300]


def test_a_run_on_is_cut_as_it_is_read():
    text, spans = "word " * 2_000_000, reader("en").spans
    tracemalloc.start()
    try:
        assert list(islice(spans(text), 2)) == [(0, 639), (640, 1279)]
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert peak < 4 * len(text)  # a list of all its words would take twelve times its size


BITS = ["the", "Cat", "Mr.", "7", *'.,?")', " ", " ", "\n", "\r\n", "\n\n", "a, " * 90, "x" * 2500]


@given(st.lists(st.sampled_from(BITS), max_size=40), st.sampled_from(Layout))
def test_sentences_are_bounded_and_hold_every_letter(bits, layout):
    text, last = "".join(bits), 0
    for start, end in reader("en").spans(text, layout):
        sentence = text[start:end]
        words = len(reader("en").tokeniser.forms(sentence))
        assert last <= start < end
        assert sentence == sentence.strip()
        assert words <= 256
        assert len(sentence) <= 4000 or words == 1
        assert not any(map(str.isalpha, text[last:start]))
        last = end
    assert not text[last:].strip()
