"""Notices text in another language than the profile's, by the commonest words of each."""

import re
import tomllib
from collections import Counter
from collections.abc import Iterable, Set
from functools import cache

from ppattach.normalise import fold
from ppattach.packs.profile import FOLDER, Profile, built_in, load_profile
from ppattach.records.sentence import Sentence
from ppattach.streams import batched

SAMPLE = 4000  # characters; more add nothing
_FEWEST = 3  # uses of common words that only the other language has
_SHARE = 0.06  # of all words, that such uses must make up
_LEAD = 2  # times as many as the uses of words that only the profile's language has

_WORD = re.compile(r"(?<![\w./@-])[^\W\d_]++(?![\w/@-]|\.\w)")
_QUOTATION = re.compile(r'"[^"\n]*"|“[^“”]*”|«[^«»]*»|„[^„“”]*[“”]')
# "La Paz", "Juan de la Cruz", "Vincent van Gogh"
_NAME = re.compile(r"\b[A-ZÀ-Þ]\w*+(?:(?:\s++[a-z]{1,3}){0,2}\s++[A-ZÀ-Þ]\w*+)+")
_LIST = re.compile(r"^common_words = \[[^\]]*\]", re.MULTILINE)


def language_problem(sentences: Iterable[Sentence], profile: Profile) -> str | None:
    """What to tell a user whose text starts in another language."""
    sample = next(batched((sentence.text for sentence in sentences), len, SAMPLE), [])
    if code := likelier_language("\n".join(sample), profile):
        return f"this looks like {load_profile(code).name}, not {profile.name}; try -l {code}"
    return None


def likelier_language(text: str, profile: Profile) -> str | None:
    """The code of the built-in language that the text is plainly in, if not the profile's.

    A profile that lists no common words has nothing to defend itself with, so is never doubted.
    """
    if not profile.common_words:
        return None
    words, lists = _plain_words(text[:SAMPLE]), _common_words()
    best = max(lists, key=lambda code: _uses(words, lists[code]))
    own, theirs = set(profile.common_words), lists[best]
    foreign = words.keys() & (theirs - own)
    needed = max(_FEWEST, _SHARE * words.total(), _LEAD * _uses(words, own - theirs))
    is_varied = sum(len(word) > 1 for word in foreign) > 1  # a letter may be a symbol
    is_plain = is_varied and _uses(words, foreign) >= needed
    return best if is_plain and best != profile.code else None


def _plain_words(text: str) -> Counter[str]:
    """Names and quotations may be in any language. They are left out, unless little else is."""
    unquoted = _QUOTATION.sub(" ", text)
    if 4 * len(unquoted) > len(text):
        text = unquoted
    return Counter(_WORD.findall(fold(text if text.isupper() else _NAME.sub(" ", text))))


def _uses(words: Counter[str], among: Set[str]) -> int:
    return sum(words[word] for word in words.keys() & among)


@cache
def _common_words() -> dict[str, frozenset[str]]:
    """Only this list is parsed, which takes a third of the time of the whole profile."""
    profiles = {code: (FOLDER / code / "profile.toml").read_text("utf-8") for code in built_in()}
    found = {code: _LIST.search(profile) for code, profile in profiles.items()}
    return {
        code: frozenset(tomllib.loads(match[0])["common_words"])
        for code, match in found.items()
        if match
    }
