"""The lines of a text, and the marks that may open one."""

import re
from collections.abc import Iterator
from typing import NamedTuple

_ENDS = r"\r\n\x0b\x85\u2028\u2029"
_LINE = re.compile(rf"[^\s\ufeff\u200b][^{_ENDS}]*+")
# CR CR LF is one line end: Windows makes it of a CR LF that is written as text.
_LINE_END = re.compile(rf"\r{{0,3}}\n|[{_ENDS}]")

GLYPHS = "•◦▪▫●○■□‣⁃►▶➢➤→✓✔☐\uf0a7\uf0b7"  # the last two are Word's, in its symbol fonts
# A bullet, the number or letter of an item, or the mark of a Markdown heading.
MARK = re.compile(
    rf"[{GLYPHS}]\s*+|(?:[-*+–·]|#{{1,6}}|\d{{1,3}}(?:\.\d\d?){{0,4}}\.[-)]?|[a-z]\.(?=\s+[A-Z])"
    r"|\(?(?:\d{1,3}|[a-zA-Z]|[ivx]{2,4})\)|\[\d{1,3}\])[^\S\r\n]++(?=\S)"
)


class Line(NamedTuple):
    start: int
    end: int
    text: str  # without the spaces around it
    is_first: bool  # of its paragraph


def lines_of(text: str) -> Iterator[Line]:
    """The lines that are not blank."""
    end = 0
    for match in _LINE.finditer(text):
        start, line = match.start(), match[0].rstrip()
        is_first = not end or _has_blank_line(text[end:start])
        end = start + len(line)
        yield Line(start, end, line, is_first)


def _has_blank_line(gap: str) -> bool:
    return gap != "\n" and ("\u2029" in gap or len(_LINE_END.findall(gap)) > 1)
