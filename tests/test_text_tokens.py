"""Words: as analysis reads them, and as an index counts them."""

import shutil
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ppattach.packs.profile import load_profile
from ppattach.text.counted import CountedWords
from ppattach.text.tokens import Tokeniser

OWN_PROFILE = """
code = "xx"
name = "Mixed"
marker_side = "before"
abbreviations = ["av"]
elisions = ["l'", "d'", "dell'", "jusqu'"]
clitics = ["-il", "-t-il", "-le", "-moi", "-vous", "-là", "-se", "'n"]
whole_words = ["rendez-vous", "'s", "po'"]
"""


def check(profile, marked):
    """A bar marks where two tokens meet with no space between them."""
    forms = Tokeniser(load_profile(profile)).forms(marked.replace("|", ""))
    assert forms == marked.replace("|", " ").split()


@pytest.mark.parametrize(
    ("language", "marked"),
    [
        ("en", "At E12.5|, BRCA1/2 rose 2.5-fold|."),
        ("en", "Dr. J. A. Reed has a Ph.D. from the U.S."),
        ("en", "Kim et al. (|2004|) grew S. aureus|, e.g. in R&D labs|."),
        ("en", "It took 20 ms|. Then Ms. Reed did|n't wait|."),
        ("en", "See fig. 3 for a ripe fig|."),
        ("en", "The dogs|' vet|’s e-mail is a.b@c.org|, or see notes.pdf|."),
        ("es", "Las CC. OO. pidieron el n.º 4 al PP|."),
        ("es", "Se fue pa'l monte con 2 mg i.m. y un frasc. pequeño|."),
        ("eu", "XIX. mendeko 3. Biltzarra 1995.eko udan izan zen|."),
    ],
)
def test_tokens(language, marked):
    check(language, marked)


@pytest.mark.parametrize(
    "marked",
    [
        "jusqu'|à l’|eau d'|aujourd'hui",
        "un po' DELL'|UOMO",
        "donne|-le|-moi|, dit|-il|, y a|-t-il ce jour|-la\u0300",
        "un rendez-vous à Bar-le-Duc",
        "col·legi d'|anar|-se|'n",
        "'s avonds in 's-Gravenhage met auto's",
    ],
)
def test_a_profile_gives_elisions_and_clitics(write, marked):
    check(write("profile.toml", OWN_PROFILE), marked)


@pytest.mark.parametrize(
    ("broken", "forms"),
    [
        ("gar-\nden", ["garden"]),
        ("gar- \r\r\n  den", ["garden"]),
        ("gar\xad\nden", ["garden"]),
        ("INTER-\nNATIONAL", ["INTERNATIONAL"]),
        ("zorb-\nulate", ["zorbulate"]),
        ("long-\nterm", ["long-term"]),
        ("anti-\nFrench", ["anti-French"]),
        ("1914-\n1918", ["1914-1918"]),
        ("coun-\ntry's", ["country", "'s"]),
        ("first-\nand", ["first", "-", "and"]),
    ],
)
def test_a_word_broken_at_a_line_end(broken, forms):
    profile, text = load_profile("en"), f"a {broken} b"
    sentence = Tokeniser(profile).sentence(text)
    assert sentence.forms == ["a", *forms, "b"]
    assert text[sentence.starts[1] : sentence.ends[-2]] == broken
    assert CountedWords(profile)(text) == ["a", *map(str.lower, forms), "b"]


BITS = ["a", "Sr", "X", "gar", "den", "3", "n't", "e\u0301", *".,-'_ ", " ", "-\n", "\r\n", "www."]


@given(st.lists(st.sampled_from(BITS), max_size=30), st.sampled_from(["en", "es", "eu"]))
def test_tokens_cover_the_text_in_order(bits, language):
    text = "".join(bits)
    sentence = Tokeniser(load_profile(language)).sentence(text)
    last = 0
    for form, start, end in zip(sentence.forms, sentence.starts, sentence.ends, strict=True):
        assert last <= start < end
        assert not text[last:start].strip("- \r\n")
        assert "".join(text[start:end].split()).replace("-", "") == form.replace("-", "")
        last = end
    assert not text[last:].strip()


# Release 0.1.0 built the fixture from these lines, and gave these counts.
LINES = """El Sr. Gómez pagó 3,5 euros y 2.75 dólares por el libro.
La Mtra. Olmedo vio el embrión E9.5 en la pág. 12 del informe.
El Sr. Gómez compró acciones de AT&T con un préstamo.
"""
COUNTS = {
    "sr. gómez": 2, "sr": 0, "pág. 12": 1, "3,5 euros": 1, "2.75": 1, "75": 0,
    "mtra": 1, "E9.5": 1, "e9": 1, "AT&T": 1, "at": 1,
}  # fmt: skip


def test_an_index_of_the_first_release_gives_its_counts(counts, index, write, tmp_path):
    fixture = Path(__file__).parent / "fixtures" / "index-format-1-words"
    folder = shutil.copytree(fixture, tmp_path / "index")
    assert counts(folder, *COUNTS) == list(COUNTS.values())
    index(write("again.txt", "Otra vez.\n" + LINES), "--add", "--phrases-only")
    assert counts(folder, *COUNTS) == [2 * count for count in COUNTS.values()]


def test_an_index_keeps_its_words_when_the_profile_changes(counts, index, write):
    profile = write("xx/profile.toml", OWN_PROFILE)
    text = write("text.txt", "Sur l'av. Foch")
    folder = index(text, "--phrases-only", language=profile)
    profile.write_text('code = "xx"\nname = "Mixed"\nmarker_side = "before"')
    assert counts(folder, "l'av. Foch", "av", language=profile) == [1, 0]
