"""Documents in CSV and TSV, as spreadsheets and scripts save them."""

import csv
import re
from collections import deque
from collections.abc import Iterable, Iterator
from itertools import chain, count, islice

from ppattach.io.files import MAX_LINE, NOT_TEXT
from ppattach.io.headers import (
    SEPARATORS,
    TOP,
    Split,
    are_names,
    find_header,
    is_empty,
    splits_of,
    stated_separator,
)
from ppattach.io.reading import BadDocument, Source, find_field
from ppattach.normalise import fold
from ppattach.records.document import Document

_ONE_COLUMN = "\x1f"  # parts nothing: such a sheet does not quote the other locale's separator
_MARKS = _ONE_COLUMN + SEPARATORS
_BARE_SEPARATOR = re.compile(r"\t|[,;|]\S")


def read_sheet(lines: Iterator[str], source: Source) -> Iterator[Document | BadDocument]:
    top = list(islice(lines, TOP))
    if not "".join(top).strip():
        return
    header = _text_header(top, source.reading.text_field) or _first_row(top)
    if NOT_TEXT in top[header.row]:
        yield source.undecoded(f"line {header.row + 1}")
        return
    text, ids = source.columns(header.names)
    width, numbers = len(header.names), count()
    body = enumerate(chain(top[header.row + 1 :], lines), header.row + 2)
    for line, cells in _Rows(body, header):
        if cells is not None and not "".join(cells).strip():
            continue
        place, number = f"line {line}", next(numbers)
        if cells is None:
            yield source.bad(place, 'a misplaced or unclosed "; quote the cell, and double each "')
        elif NOT_TEXT in "".join(cells):
            yield source.undecoded(place)
        elif len(cells) <= max(text, ids or 0) or "".join(cells[width:]).strip():
            problem = f"the header has {width} cells and this row {len(cells)}"
            yield source.bad(place, f"{problem}; quote any cell with a separator or a line break")
        else:
            yield source.document(cells[text], number if ids is None else cells[ids], place)


def is_sheet(lines: list[str], text_field: str) -> bool:
    """Whether a file that is not named as a table starts as one, under a short title at most."""
    filled = (number for number, line in enumerate(lines[:TOP], 1) if not is_empty(line))
    top = lines[: max(islice(filled, 4), default=0)]
    if stated_separator(top):
        return True
    start = "".join(top)
    if not _BARE_SEPARATOR.search(start) and fold(text_field) not in fold(start):
        return False  # which spares nearly all prose a closer look
    if (header := _text_header(top, text_field)) and len(header.names) > 1:
        # In prose, "sound, text, video" has spaces.
        has_id = find_field("id", header.names) is not None
        return has_id or header.separator == "\t" or are_names(header.names)
    header = _first_row(top)
    rows = _Rows(enumerate(lines[header.row + 1 :]), header)
    widths = {len(cells) for _, cells in islice(rows, TOP) if cells and "".join(cells).strip()}
    return are_names(header.names) and widths == {len(header.names)}


def _text_header(top: list[str], text_field: str) -> Split | None:
    def names_text(names: list[str]) -> bool:
        return find_field(text_field, names) is not None

    return find_header(top, _MARKS, names_text, wary=True)


def _first_row(top: list[str]) -> Split:
    """What stands for the header where no row names the text's column."""
    rows = [splits[0] for splits in islice(splits_of(top, _MARKS), 3)] or [Split(0, ",", [])]
    return next((row for row in rows if are_names(row.names)), rows[0])


class _Rows:
    """Each row's first line and its cells, which are None if its quotes are broken."""

    def __init__(self, lines: Iterable[tuple[int, str]], header: Split) -> None:
        self._lines, self._separator, self._width = iter(lines), header.separator, len(header.names)
        self._is_padded = any(name.startswith(" ") for name in header.names)
        self._again: deque[tuple[int, str]] = deque()  # lines that a stray quote had swallowed
        csv.field_size_limit(max(csv.field_size_limit(), MAX_LINE))

    def __iter__(self) -> Iterator[tuple[int, list[str] | None]]:
        while line := self._again.popleft() if self._again else next(self._lines, None):
            yield line[0], self._cells(line[1])

    def _cells(self, line: str) -> list[str] | None:
        if '"' not in line and not self._is_padded:
            return self._literal(line)
        taken: list[tuple[int, str]] = []
        reader = csv.reader(
            chain([line], self._further_lines(taken)),
            delimiter=self._separator,
            skipinitialspace=self._is_padded,
            strict=True,
        )
        try:
            cells = next(reader)
        except csv.Error:
            cells = None
        if cells is not None and not self._swallows_rows(line, taken):
            return cells
        self._again.extend(taken)
        # Scripts write TSV with no quoting, so there a quotation mark may be just text.
        return self._literal(line) if self._separator in ("\t", _ONE_COLUMN) else None

    def _further_lines(self, taken: list[tuple[int, str]]) -> Iterator[str]:
        """No line is swallowed twice, which keeps the time linear."""
        size = 0
        while not self._again and size <= MAX_LINE and (line := next(self._lines, None)):
            taken.append(line)
            size += len(line[1]) + 20  # what a line costs to hold, even an empty one
            yield line[1]

    def _swallows_rows(self, first: str, taken: list[tuple[int, str]]) -> bool:
        """Text seldom holds tabs, so lines that have a whole row's worth are rows."""
        if self._separator != "\t" or self._width == 1:
            return False
        later = (line.lstrip("\t") for _, line in taken)
        return self._is_whole(first) and any(map(self._is_whole, later))

    def _is_whole(self, line: str) -> bool:
        return line.count(self._separator) + 1 >= self._width

    def _literal(self, line: str) -> list[str]:
        return line.rstrip("\r\n").split(self._separator)
