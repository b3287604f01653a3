"""Sentence boundaries within a block of text, in which a line break is a space."""

import re
from collections.abc import Iterator

from ppattach.normalise import fold
from ppattach.packs.profile import Profile
from ppattach.text.dots import Dots
from ppattach.text.lines import MARK
from ppattach.text.runons import Span

_WORD = r"[\w\u0300-\u036f]"
_NEXT_WORD = rf"[¿¡\"“„‘'«(\[—–*_\s-]{{0,8}}+(?P<after>[A-Z]\.|\d\d?[.)](?=\s+[A-Z])|{_WORD}++|\S)"
# A stop, the quotation marks and citations that close with it, and a look at the next word.
_STOP = re.compile(
    r"(?P<stop>[.!?…।؟。！？][.!?…]*+)"
    r"(?P<closers>(?:[)\]\"”“’‘'»«*_]|\s[»”)](?!\w)|\[[\d, –-]{1,20}\]){0,6})"
    rf"(?P<space>\s*+)(?={_NEXT_WORD})"
)
_START = re.compile(_NEXT_WORD)
_BEFORE_A_WORD = re.compile(r"""[-–—(\["“„‘«¿¡*_]|(?<!\w)'""")
_UNSPACED_WORD = re.compile(r"[¿¡]|([^\W\d_][\w\u0300-\u036f]{0,20}+)[\s,'’]")
_CONTEXT = 48  # characters before a stop, enough for two words
_LONGEST_ABBREVIATION = 7
_UNSPACED_STOPS = "。！？"


class Splitter:
    def __init__(self, profile: Profile) -> None:
        self._dots, self._has_ordinals = Dots(profile), profile.ordinal_dot
        self._common, self._elisions = frozenset(profile.common_words), profile.elisions

    def spans(self, text: str, start: int, end: int) -> Iterator[Span]:
        """The sentences of a block that has no space at either end. Bullets are in none."""
        start = self._after_mark(text, start, end)
        for stop in _STOP.finditer(text, start, end):
            if self._ends(text, start, stop):
                yield start, stop.end("closers")
                start = self._after_mark(text, stop.end(), end)
        yield start, end

    def _after_mark(self, text: str, start: int, end: int) -> int:
        mark = MARK.match(text, start, end)
        first = mark and _START.match(text, mark.end(), end)
        if not (mark and first):
            return start
        is_ordinal = self._has_ordinals and mark[0].rstrip().removesuffix(".").isdigit()
        return start if is_ordinal and not self._dots.opens(first["after"]) else mark.end()

    def _ends(self, text: str, start: int, stop: re.Match[str]) -> bool:
        """Whether the sentence that began at `start` ends at this stop."""
        marks, closers, space, after = stop.groups()
        place = stop.start()
        if after in ",;:.!?)]%/" or place <= start:
            return False
        words = text[max(place - _CONTEXT, start) : place].rsplit(None, 2)
        before, last = ["", "", *words][-2:]
        if marks[0] in _UNSPACED_STOPS or (space and after.istitle() and self._dots.is_plain(last)):
            return True
        if not space:
            return not closers and self._lacks_only_a_space(self._last_word(last), text, stop.end())
        is_cased = _is_cased(text, start)
        if marks == "." and not closers and not text[place - 1].isspace():
            return self._is_full_stop(before, self._last_word(last), after, is_cased)
        if marks.startswith(("..", "…")):
            return after[0].isupper()
        return not after.islower() or not (closers or is_cased)

    def _is_full_stop(self, before: str, word: str, after: str, is_cased: bool) -> bool:
        dots = self._dots
        if _is_initials(word) or dots.belongs(before, word, after):
            return dots.opens(after) and not dots.is_title(word)
        if not is_cased or fold(word) in self._common:
            return True
        # Where sentences have capitals, a short word before none is an unlisted abbreviation.
        if after.islower() and after.isalpha():
            return len(word) > _LONGEST_ABBREVIATION and word.isalpha()
        return not (after.isdigit() and word.isalpha() and len(word) <= 4)

    def _lacks_only_a_space(self, word: str, text: str, place: int) -> bool:
        """As in "He left early.In the evening", but not in a file name or an address."""
        after = _UNSPACED_WORD.match(text, place)
        if not (after and len(word) > 1 and word.isalnum()):
            return False
        if after[1] is None:
            return True
        if not after[1].istitle() or self._dots.belongs("", word, after[1]):
            return False
        return self._dots.opens(after[1]) or (word.islower() and len(after[1]) > 2)

    def _last_word(self, chunk: str) -> str:
        """The word without the marks or the elision before it."""
        if chunk.isalpha():
            return chunk
        word = _BEFORE_A_WORD.split(chunk)[-1]
        cut = word.replace("’", "'").find("'") + 1
        return word[cut:] if fold(word[:cut]) in self._elisions else word


def _is_initials(word: str) -> bool:
    """As "U.S" and "i.v", before their last dot."""
    return "." in word and all(part.isalpha() and len(part) <= 3 for part in word.split("."))


def _is_cased(text: str, start: int) -> bool:
    """False if the sentence opens in lower case, as its followers then may."""
    first = _START.match(text, start)
    return not (first and first["after"].islower())
