"""Words that a hyphen breaks at the end of a line."""

import re
from functools import lru_cache
from typing import NamedTuple

from ppattach.normalise import fold
from ppattach.packs.pack import find_pack
from ppattach.packs.profile import Profile

SOFT = "\xad"
_BREAK = re.compile(
    r"[-\u2010\xad](?<=[\w\u0300-\u036f].)[ \t]*+(?:\r*+\n|\r)[ \t\f]*+"
    r"(?=([^\W_][\w\u0300-\u036f]*+)(-?))"
)
_LAST_WORD = re.compile(r"(-?)([\w\u0300-\u036f]++)\Z")
_LONGEST = 40
_FAMILIAR = 20_000  # past this rank, many short entries are only bits of words


class Gap(NamedTuple):
    """Characters to leave out: the line break, and the hyphen unless it is the word's own."""

    start: int
    end: int


def gaps(text: str, profile: Profile) -> list[Gap]:
    if "\n" not in text and "\r" not in text:
        return []
    found = []
    for match in _BREAK.finditer(text):
        hyphen, end = match.span()
        word = _LAST_WORD.search(text, max(hyphen - _LONGEST, 0), hyphen)
        if not word:
            continue
        in_chain = bool(word[1] or match[2])
        joint = "" if text[hyphen] == SOFT else _joint(word[2], match[1], in_chain, profile)
        if joint is not None:
            found.append(Gap(hyphen + len(joint), end))
    return found


def without(text: str, gaps: list[Gap]) -> str:
    starts = [0, *(gap.end for gap in gaps)]
    ends = [*(gap.start for gap in gaps), len(text)]
    return "".join(text[start:end] for start, end in zip(starts, ends, strict=True))


def _joint(first: str, second: str, in_chain: bool, profile: Profile) -> str | None:
    """What stands between the two halves: nothing, a hyphen, or None if they are two words."""
    if first[-1].isdigit() or second[0].isdigit() or first[-1].isupper() != second[0].isupper():
        return "-"
    first, second, ranks = fold(first), fold(second), _ranks(profile)
    unknown = len(ranks) + _FAMILIAR
    solid, hyphenated = (ranks.get(first + joint + second, unknown) for joint in ("", "-"))
    if solid != hyphenated:
        return "" if solid < hyphenated else "-"
    if len(first) == 1 or f"-{second}" in profile.clitics:
        return "-"
    rank = max(ranks.get(first, unknown), ranks.get(second, unknown))
    length = min(len(first), len(second))
    if rank > _FAMILIAR:  # two long, rare words are likelier than a rarer one that holds both
        return "-" if rank < unknown and length > 3 else ""
    if second in profile.common_words and not in_chain:  # "pre- and post-war"
        return None
    return "-" if in_chain or length > 2 else ""


@lru_cache(4)
def _ranks(profile: Profile) -> dict[str, int]:
    """The pack's words by frequency, read only when a text has a broken word."""
    pack = find_pack(profile)
    words = pack.record("words.json.gz") if pack else []
    return {word: rank for rank, word in enumerate(words)}
