"""Words, found in the user's own text so that their offsets slice it.

No pattern here repeats a group possessively, which Python 3.11.0 to 3.11.4 get wrong.
"""

import re
import unicodedata
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from itertools import accumulate

from ppattach.packs.profile import Profile
from ppattach.records.sentence import Sentence
from ppattach.text import hyphens
from ppattach.text.dots import Dots

_LETTER = r"(?:[^\W_]|[\u0300-\u036f\xad])"
# Most tokens are plain words, or marks, before a space: this spares them the other patterns.
_PLAIN = r"[^\W_]++(?=[,.]?(?!\S))|[,.)](?!\S)"
_ADDRESS = r"""(?:https?://|www\.)[^\s<>"]*[^\s<>".,;:!?)\]'”’]|\w[\w.+-]{0,63}+@\w[\w.-]*\w"""
# "U.S.", "i.v.", "Ph.D.", "U.S.-led", "S.A.ri", and "U.S" without its last dot.
_INITIALS = (
    r"[A-Z](?:\.[A-Z]){1,8}(?![\w.])"
    r"|(?:(?:[A-Z]{2}|[A-Z][a-z]{0,2}|[a-z])\.){2,12}(?:(?:-|(?<=[A-Z]\.))[a-z]++)?"
)
_SUFFIXED_ORDINAL = r"(?:\d++|[IVXL]++)\.[a-z]++"
_JOINTS = [
    r"[-\u2010\u2011'’·_]",
    r"(?<=\d)[.,:/](?=\d)",  # "3.5", "E9.5"
    r"(?<=[A-Z])&(?=[A-Z])",
    r"\.(?=[ºª]|(?:com|org|net|edu|gov|pdf|docx?|xlsx?|csv|txt|html?|jpg|png)\b)",
]
_SYMBOL = r"\.++|-++|[!?]++|[*=_]++|[^\s\u200b\ufeff][\ufe0f\u200d\U0001f3fb-\U0001f3ff]*+"


class Tokeniser:
    def __init__(self, profile: Profile) -> None:
        self._profile, self._dots = profile, Dots(profile)
        self._pattern = re.compile(rf"(?=\S)({'|'.join(_alternatives(profile))})")

    def forms(self, text: str) -> list[str]:
        return self.sentence(text).forms

    def sentence(self, text: str, offset: int = 0) -> Sentence:
        gaps = hyphens.gaps(text, self._profile)
        parts = self._pattern.split(hyphens.without(text, gaps) if gaps else text)
        self._attach_dots(parts)
        places = list(accumulate(map(len, parts)))
        starts, ends = places[:-1:2], places[1::2]
        if gaps:
            starts, ends = _unmended(starts, ends, gaps)
        return Sentence(text, parts[1::2], starts, ends, offset=offset)

    def rough_spans(self, text: str, start: int, end: int) -> Iterator[tuple[int, int]]:
        """The tokens, lazily, before dots and the halves of broken words are joined to them."""
        return (word.span() for word in self._pattern.finditer(text, start, end))

    def _attach_dots(self, parts: list[str]) -> None:
        """`parts` are spaces and tokens in turn."""
        place = 0
        for _ in range(parts.count(".")):
            place = parts.index(".", place + 1)
            if place < 3 or parts[place - 1]:
                continue
            before = parts[place - 4] if place > 3 else ""
            if self._dots.belongs(before, parts[place - 2], _word_after(parts, place)):
                parts[place - 2 : place + 1] = [parts[place - 2] + "."]
                place -= 2


def is_word(form: str) -> bool:
    """False for punctuation."""
    return form[:1].isalnum() or form[-1:].isalnum()


def _word_after(parts: list[str], place: int) -> str:
    first, second = [*parts[place + 2 : place + 5 : 2], "", ""][:2]
    if first[:1].islower() and not parts[place + 1]:
        return ""  # as in a file name
    if len(first) == 1 and first.isupper() and second == ".":
        return first + second  # an initial, though it may be spelt as a common word is
    return second if first in ("(", "[") else first


def _unmended(
    starts: list[int], ends: list[int], gaps: list[hyphens.Gap]
) -> tuple[list[int], list[int]]:
    """Places in a text without its gaps, as places in the text itself."""
    shifts = [0, *accumulate(gap.end - gap.start for gap in gaps)]
    seams = [gap.start - shift for gap, shift in zip(gaps, shifts, strict=False)]
    return (
        [start + shifts[bisect_right(seams, start)] for start in starts],
        [end + shifts[bisect_left(seams, end)] for end in ends],
    )


def _alternatives(profile: Profile) -> list[str]:
    patterns = [_PLAIN, _ADDRESS, _INITIALS]
    if profile.whole_words:
        patterns.append(rf"{_any_of(profile.whole_words)}(?:-{_LETTER}+)*(?!{_LETTER})")
    if profile.elisions:
        patterns.append(rf"(?=\S{{1,12}}?['’]){_any_of(profile.elisions)}")
    if profile.ordinal_dot:
        patterns.append(_SUFFIXED_ORDINAL)
    joint = f"(?:{'|'.join(_JOINTS)})"
    if profile.clitics:
        clitic = rf"{_any_of(profile.clitics)}(?!{_LETTER})"
        # They must end the word, as in "donne-le-moi" but not in "Bar-le-Duc".
        ending = rf"(?:{clitic}){{1,3}}(?!-{_LETTER})"
        patterns += [rf"(?<=\S)(?={ending}){clitic}", rf"{_LETTER}{{1,40}}?(?={ending})"]
        joint = f"(?!{ending}){joint}"
    return [*patterns, rf"(?>{_LETTER}+(?:{joint}{_LETTER}+)*)", _SYMBOL]


def _any_of(words: list[str]) -> str:
    """Any of the words, in either case, with either apostrophe, and with accents apart or not."""
    spellings = {unicodedata.normalize(form, word) for word in words for form in ("NFC", "NFD")}
    longest_first = sorted(spellings, key=lambda word: (-len(word), word))
    return "(?i:" + "|".join(map(re.escape, longest_first)).replace("'", "['’]") + ")"
