"""Noticing text in another language."""

import unicodedata

import pytest

from ppattach.packs.profile import built_in, load_profile
from ppattach.text.language import likelier_language

TEXTS = {
    "en": "The cat sleeps. She reads a book. It rains in Spain.",
    "es": "Veo al gato con un telescopio. Él cortó el pan. También llueve en Madrid.",
    "eu": "Katua lo dago. Anek liburu bat irakurri du. Euria ari du Bilbon.",
}


@pytest.mark.parametrize("change", [str, str.upper, lambda t: unicodedata.normalize("NFD", t)])
@pytest.mark.parametrize("asked", TEXTS)
@pytest.mark.parametrize("written", TEXTS)
def test_a_few_sentences_are_enough(written, asked, change):
    found = likelier_language(change(TEXTS[written]), load_profile(asked))
    assert found == (None if written == asked else written)


@pytest.mark.parametrize("code", built_in())
def test_every_built_in_language_is_known_by_its_common_words(code):
    other = load_profile("eu" if code == "en" else "en")
    assert likelier_language(" ".join(load_profile(code).common_words), other) == code


@pytest.mark.parametrize(
    ("language", "text"),
    [
        ("en", ""),
        (
            "en",
            "Authors: Juan de la Cruz, Ana de los Santos y Pedro del Valle. Los Angeles, El Paso.",
        ),
        ("en", 'She sang "no sé por qué te quiero, pero es así para los dos" all night long.'),
        ("en", "Pt c/o SOB x 3 d. BP 140/90, HR 88. Plot y against e; set a = o + u."),
        ("es", "Estrenan The Lord of the Rings y Gone with the Wind en Madrid."),
        ("es", "Véase https://example.org/the/state/of/the/art/in/this/field"),
    ],
)
def test_names_quotations_and_symbols_raise_no_alarm(language, text):
    assert likelier_language(text, load_profile(language)) is None


def test_a_language_that_we_lack_is_not_taken_for_its_neighbour(write):
    bare = 'code = "ast"\nname = "Asturian"\nmarker_side = "before"\n'
    listed = bare + 'common_words = ["el", "la", "de", "en", "y", "un", "con", "nun", "ye", "pa"]'
    text = "El gatu ta en casa con un neñu. La neña nun ye de Xixón y vien pa la fiesta."
    assert likelier_language(text, load_profile(write("bare.toml", bare))) is None
    assert likelier_language(text, load_profile(write("listed.toml", listed))) is None
    assert likelier_language(TEXTS["en"], load_profile(write("listed.toml", listed))) == "en"
