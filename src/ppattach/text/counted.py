"""Words as an index or a pack counts them.

Stored counts answer a query only if it is cut as their text was. So this rule is apart from the
tokeniser's and must never change, and an index records the word lists that it was built with.
"""

import re
from functools import lru_cache
from itertools import chain
from typing import TypedDict

from ppattach.normalise import fold
from ppattach.packs.profile import Profile
from ppattach.text import hyphens

_LETTER = r"(?:[^\W_]|[\u0300-\u036f\xad])"
_ADDRESS = r"""(?:https?://|www\.)[^\s<>"]*[^\s<>".,;:!?)\]'”’]|\w[\w.+-]{0,63}+@\w[\w.-]*\w"""
_INITIALS = r"(?>(?:[a-z]\.){2,})"
_NUMBER = rf"\d++(?>(?:[.,:/]\d++)+)(?>{_LETTER}*)"
_ORDINAL = r"\d++\.(?:[a-z]++|(?=\s+[a-z]))"
_BARE_ORDINAL = re.compile(r"\.(?<=\d.)\s")
_SYMBOL = r"\.++|-++|[!?]++|[*=_]++|[^\s\u200b\ufeff][\ufe0f\u200d\U0001f3fb-\U0001f3ff]*+"


class WordLists(TypedDict):
    abbreviations: list[str]
    clitics: list[str]
    elisions: list[str]
    ordinal_dot: bool


class CountedWords:
    def __init__(self, profile: Profile, lists: WordLists | None = None) -> None:
        """`lists` are those that an index has recorded, if it has."""
        self._profile = profile
        self.lists = lists or WordLists(
            abbreviations=profile.counted.get("abbreviations", profile.abbreviations),
            clitics=profile.counted.get("clitics", profile.clitics),
            elisions=profile.counted.get("elisions", profile.elisions),
            ordinal_dot=profile.ordinal_dot,
        )
        self._pattern = re.compile(rf"(?=\S)(?:{'|'.join(_alternatives(self.lists))})")
        self._remembered = lru_cache(50_000)(self.cut)

    def __call__(self, text: str) -> list[str]:
        return list(chain.from_iterable(map(self._remembered, self.chunks(text))))

    def chunks(self, text: str) -> list[str]:
        """The stretches that `cut` can take one at a time."""
        if gaps := hyphens.gaps(text, self._profile):
            text = hyphens.without(text, gaps)
        # Folding comes first, so that letter case cannot move a boundary.
        text = fold(text)
        if self.lists["ordinal_dot"] and _BARE_ORDINAL.search(text):
            return [text]
        # Nothing else looks across a space, so what lies between two is cut only once.
        return text.split()

    def cut(self, text: str) -> list[str]:
        return [text] if text.isalpha() else self._pattern.findall(text + " ")


def _alternatives(lists: WordLists) -> list[str]:
    # Most tokens are plain words before a space: the first pattern spares them the others.
    patterns = [r"[^\W_]++(?=\s)", _ADDRESS, _INITIALS]
    if lists["abbreviations"]:
        patterns.append(rf"(?i:{_any_of(lists['abbreviations'])})\.")
    if lists["elisions"]:
        patterns.append(_any_of(lists["elisions"]))
    if lists["ordinal_dot"]:
        patterns.append(_ORDINAL)
    patterns.append(_NUMBER)
    guard = ""
    if lists["clitics"]:
        clitic = rf"(?i:{_any_of(lists['clitics'])})\b"
        patterns += [clitic, rf"{_LETTER}{{1,40}}?(?={clitic})"]
        guard = f"(?!{clitic})"
    return [*patterns, rf"(?>{_LETTER}+(?:{guard}[-']{_LETTER}+)*)", _SYMBOL]


def _any_of(words: list[str]) -> str:
    return "|".join(map(re.escape, words))
