"""Plain text, in parts, since a file may be larger than memory."""

import re
from collections.abc import Iterable, Iterator
from itertools import pairwise

from ppattach.io.files import MAX_LINE, NOT_TEXT, long_line
from ppattach.io.reading import BadDocument, Source
from ppattach.records.document import Document

PART = 50_000  # characters

# Programs that write CR LF through Windows' text mode leave CR CR LF.
_BREAK = re.compile(r"\n|\r\r?\n|\r")
_LINE_FEED = re.compile("\n")
# A whole word in lower case before the stop rules out "Mr." and "e.g.".
_STOP = re.compile(r"""(?:[^\W\dA-Z]{4}\.|[!?])["”’»)]*\s*\Z""")
_OPENING = ' \t"“‘«(¿¡'


def read_prose(texts: Iterable[str], source: Source) -> Iterator[Document | BadDocument]:
    """Parts that join to give the whole text, but for lines that could not be decoded."""
    offset = 0
    for first_line, part in _parts(texts, source.name):
        if NOT_TEXT in part:
            yield from _around_bad_lines(part, offset, first_line, source)
        else:
            yield Document(part, None, source.file, offset)
        offset += len(part)


def _parts(texts: Iterable[str], name: str) -> Iterator[tuple[int, str]]:
    """Each part with the number of its first line. How `texts` is cut changes nothing."""
    line, pending, searched = 1, "", 0
    for text in texts:
        pending += text
        while len(pending) > PART + 2:
            ends = [] if searched else _line_ends(pending, 0, PART)
            # A line that is longer than a part makes one of its own.
            ends = ends or _line_ends(pending, searched, len(pending) - 2)[:1]
            if (ends[0] if ends else len(pending)) > MAX_LINE:
                raise long_line(name, line)
            if not ends:
                searched = len(pending) - 5
                break
            cut = _best_end(pending, ends)
            yield line, pending[:cut]
            line, pending, searched = line + ends.index(cut) + 1, pending[cut:], 0
    if pending:
        yield line, pending


def _line_ends(text: str, start: int, limit: int) -> list[int]:
    """It takes two more characters to tell that a CR ends its line."""
    # The simpler pattern is several times as fast.
    pattern = _BREAK if text.find("\r", start) >= 0 else _LINE_FEED
    ends = (match.end() for match in pattern.finditer(text, start, limit + 2))
    return [end for end in ends if end <= limit]


def _best_end(text: str, ends: list[int]) -> int:
    """The last end of a blank line; else of a line that surely ends a sentence; else of any."""
    lines = list(pairwise(ends))[::-1]
    for start, end in lines:
        if text[start:end].isspace():
            return end
    for start, end in lines:
        is_capital = text[start:end].lstrip(_OPENING)[:1].isupper()
        if is_capital and _STOP.search(text, max(start - 20, 0), start):
            return start
    return ends[-1]


def _around_bad_lines(
    part: str, offset: int, first_line: int, source: Source
) -> Iterator[Document | BadDocument]:
    ends = [match.end() for match in _BREAK.finditer(part)]
    done = 0
    for number, (start, end) in enumerate(pairwise([0, *ends, len(part)]), first_line):
        if NOT_TEXT in part[start:end]:
            if done < start:
                yield Document(part[done:start], None, source.file, offset + done)
            yield source.undecoded(f"line {number}")
            done = end
    if done < len(part):
        yield Document(part[done:], None, source.file, offset + done)
