"""Judges whether each line break ends a sentence or is only a space.

The words on either side decide where they can. Otherwise a break is a space if its line is
full, so that the next word would not have fitted on it.
"""

import re
from collections.abc import Iterator
from enum import Enum, auto
from itertools import pairwise

from ppattach.normalise import fold
from ppattach.packs.profile import Profile
from ppattach.text.dots import Dots
from ppattach.text.lines import GLYPHS, MARK, Line

_NEAR = 6  # how many lines on each side show how the text is laid out
_WRAPPED_SHARE = 1 / 6  # of the breaks nearby, those that fall in mid-sentence in wrapped text
_FULL = 0.92  # of the usual width; less than 1, as letters differ in width in print
_OVERFULL = 1.5  # of the usual width: such a line was not wrapped with the others
_LONG = 40  # characters; a shorter line with no full stop may well be a heading

_STOPS = (".", "!", "?", "…")
_CLOSERS = ")]\"”’'»*_"
_STOP_INSIDE = re.compile(r"[.!?…](?<=\w{3}.)[)\"”’'»]*+\s++[¿¡(\"“‘'«]*+(\w)")
_RULE = re.compile(r"[-=_*~—─ ]{3,}")
_FIRST_WORD = re.compile(r"[¿¡(\"“‘'«—]*+([^\W\d_]*+)")


class _Clue(Enum):
    """What the words around a break say, from the surest end to the surest space."""

    ENDS = auto()
    NONE = auto()  # a space if the line is full, and the words nearby show wrapping
    LIKELY = auto()  # or if most lines nearby are full
    LEADS = auto()  # the same, and itself a sign of wrapping
    GOES_ON = auto()


_SIGNS = (_Clue.LEADS, _Clue.GOES_ON)


class Breaks:
    def __init__(self, profile: Profile) -> None:
        self._dots = Dots(profile)
        determiners = (word for words in profile.determiners.values() for word in words)
        self._leading = frozenset(
            [*profile.prepositions, *profile.expansions, *determiners, *profile.leading_words]
        )

    def ends(self, lines: list[Line]) -> Iterator[bool]:
        """For each line but the last, whether a sentence must end with it."""
        clues = list(self._clues(lines))
        for place, clue in enumerate(clues):
            if clue is _Clue.ENDS or clue is _Clue.GOES_ON:
                yield clue is _Clue.ENDS
            else:
                yield not _is_wrapped(lines, clues, place)

    def _clues(self, lines: list[Line]) -> Iterator[_Clue]:
        has_capital = False  # whether the sentence under way began with one
        for place, (above, below) in enumerate(pairwise(lines)):
            has_stop = _has_stop(above.text)
            if below.is_first or _is_apart(lines, place):
                clue = _Clue.ENDS
            elif has_stop:
                clue = self._after_a_stop(above.text, below.text)
            else:
                has_capital = has_capital or _starts_a_sentence(above.text)
                clue = self._without_a_stop(lines, place, has_capital)
            has_capital = has_capital and not has_stop and clue is not _Clue.ENDS
            yield clue

    def _after_a_stop(self, above: str, below: str) -> _Clue:
        """Joined lines are still split into sentences, so what matters is an abbreviation."""
        before, word = ["", *above.rsplit(None, 2)][-2:]
        word, after = word.lstrip('(["“‘«').removesuffix("."), _first_word(below)
        if self._dots.is_title(word):
            return _Clue.GOES_ON
        if self._dots.opens(after):
            return _Clue.ENDS
        if "." in word or self._dots.belongs(before, word, after or below[0]):
            return _Clue.LIKELY
        return _Clue.ENDS if MARK.match(below) else _Clue.NONE

    def _without_a_stop(self, lines: list[Line], place: int, has_capital: bool) -> _Clue:
        above, below = lines[place], lines[place + 1].text
        last, first = above.text.rsplit(None, 1)[-1], _first_word(below)
        # A capital shows a name or a label, as in "Plan A".
        leads = fold(last) in self._leading and (last.islower() or above.text.isupper())
        if MARK.match(below):
            return _Clue.LIKELY if leads else _Clue.NONE
        if _is_broken_word(last) or below[0] in ",;)":
            return _Clue.GOES_ON
        if first.islower():
            return self._before_lower_case(lines, place, has_capital, leads)
        if self._opens(first):
            is_heading = above.is_first and below[0].isalpha() and last[-1] not in ",:"
            return _Clue.LIKELY if leads else _Clue.ENDS if is_heading else _Clue.NONE
        is_closed = self._is_closed(lines, place + 1)
        if leads:
            return _Clue.GOES_ON if is_closed else _Clue.LEADS
        is_likely = last[-1] == "," or (is_closed and len(above.text) >= _LONG)
        return _Clue.LIKELY if is_likely else _Clue.NONE

    def _before_lower_case(
        self, lines: list[Line], place: int, has_capital: bool, leads: bool
    ) -> _Clue:
        """Lists and chat start lines in lower case too, so it takes two signs to be sure."""
        above = lines[place].text
        is_unfinished = leads or above[-1] == ","
        if has_capital and is_unfinished:
            return _Clue.GOES_ON
        is_closed = self._is_closed(lines, place + 1)
        if is_closed and (has_capital or is_unfinished):
            return _Clue.GOES_ON
        if leads:
            return _Clue.LEADS
        is_likely = is_closed or is_unfinished or _starts_a_sentence(above)
        return _Clue.LIKELY if is_likely else _Clue.NONE

    def _is_closed(self, lines: list[Line], start: int) -> bool:
        """Whether the words from this line on reach a full stop, or a list's next item."""
        for place in range(start, min(start + _NEAR, len(lines))):
            line = lines[place]
            if place > start and (line.is_first or self._opens(_first_word(line.text))):
                return False
            if _has_stop(line.text) or _STOP_INSIDE.search(line.text) or MARK.match(line.text):
                return True
        return False

    def _opens(self, word: str) -> bool:
        """One letter tells nothing, as "I" always has a capital."""
        return len(word) > 1 and word.istitle() and self._dots.opens(word)


def _is_wrapped(lines: list[Line], clues: list[_Clue], place: int) -> bool:
    near = _near(lines, place)
    widths = sorted(len(lines[other].text) for other in near if clues[other] in _SIGNS)
    if len(widths) >= _WRAPPED_SHARE * len(near):
        return _is_full(lines, place, widths[len(widths) // 2])
    if clues[place] is _Clue.NONE:
        return False
    longest = max(len(line.text) for line in lines[near.start : near.stop + 1])
    full = [_is_full(lines, other, longest) for other in near if not lines[other + 1].is_first]
    return _is_full(lines, place, longest) and 2 * sum(full) >= len(full)


def _near(lines: list[Line], place: int) -> range:
    """The breaks around this one: those of its own paragraph, if that has enough to go by."""
    near = range(max(place - _NEAR, 0), min(place + _NEAR + 1, len(lines) - 1))
    first = last = place
    while first > near.start and not lines[first].is_first:
        first -= 1
    while last < near.stop and not lines[last + 1].is_first:
        last += 1
    return range(first, last) if last - first >= _NEAR else near


def _is_full(lines: list[Line], place: int, width: int) -> bool:
    length, next_word = len(lines[place].text), lines[place + 1].text.split(None, 1)[0]
    return length + 1 + len(next_word) > _FULL * width and length < _OVERFULL * width


def _is_apart(lines: list[Line], place: int) -> bool:
    """Whether marks set the next line apart: a ruled line, a heading's, or an item's."""
    above, below = lines[place].text, lines[place + 1].text
    if _RULE.fullmatch(above) or _RULE.fullmatch(below) or (above[0] == "#" and MARK.match(above)):
        return True
    if not MARK.match(below):
        return False
    # Wrapping can put a dash or a number first on a line, but seldom on two lines close by.
    others = lines[max(place - _NEAR, 0) : place + 1] + lines[place + 2 : place + _NEAR + 2]
    is_sure = below[0] in GLYPHS or below[0] == "#" or above[-1] in ":;"
    return is_sure or any(MARK.match(line.text) for line in others)


def _has_stop(line: str) -> bool:
    return line.rstrip(_CLOSERS).endswith(_STOPS)


def _is_broken_word(word: str) -> bool:
    return len(word) > 1 and word[-1] in "-\u2010\xad" and word[-2] not in "-.,;:!?"


def _starts_a_sentence(line: str) -> bool:
    """Whether a sentence starts with a capital on this line."""
    mark = MARK.match(line)
    if _first_word(line[mark.end() :] if mark else line)[:1].isupper():
        return True
    inside = _STOP_INSIDE.search(line)
    return bool(inside and inside[1].isupper())


def _first_word(line: str) -> str:
    match = _FIRST_WORD.match(line)
    assert match  # it can be empty
    return match[1]
