"""Blocks: the stretches of text between the line breaks that end a sentence."""

from collections.abc import Iterable, Iterator
from enum import Enum
from itertools import islice, pairwise

from ppattach.errors import PpattachError
from ppattach.packs.profile import Profile
from ppattach.text.breaks import Breaks
from ppattach.text.lines import Line, lines_of
from ppattach.text.runons import Span

_BATCH = 2000  # lines held at once


class Layout(Enum):
    AUTO = "auto"  # each line break is judged by the lines around it
    LINES = "lines"  # every line break ends a sentence
    WRAPPED = "wrapped"  # only a blank line does

    @classmethod
    def of(cls, lines: bool, wrapped: bool) -> "Layout":
        if lines and wrapped:
            raise PpattachError("give --lines or --wrapped, not both")
        return cls.LINES if lines else cls.WRAPPED if wrapped else cls.AUTO


class Blocks:
    def __init__(self, profile: Profile) -> None:
        self._breaks = Breaks(profile)

    def spans(self, text: str, layout: Layout) -> Iterator[Span]:
        """Each block, without the spaces around it."""
        unread = lines_of(text)
        lines = list(islice(unread, _BATCH))
        if not lines:
            return
        start = lines[0].start
        while len(lines) > 1:
            for (above, below), ends in zip(
                pairwise(lines), self._ends(lines, layout), strict=True
            ):
                if ends:
                    yield start, above.end
                    start = below.start
            lines = [lines[-1], *islice(unread, _BATCH)]
        yield start, lines[0].end

    def _ends(self, lines: list[Line], layout: Layout) -> Iterable[bool]:
        if layout is Layout.AUTO:
            return self._breaks.ends(lines)
        return [layout is Layout.LINES or line.is_first for line in lines[1:]]
