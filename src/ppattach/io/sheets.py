"""Documents in CSV and TSV, as spreadsheets and scripts save them."""

import csv
import re
from collections import deque
from collections.abc import Iterable, Iterator
from itertools import chain, count, islice
from typing import NamedTuple

from ppattach.io.files import MAX_LINE, NOT_TEXT
from ppattach.io.reading import BadDocument, Source, find_field
from ppattach.normalise import fold
from ppattach.records.document import Document

_SEPARATORS = "\t,;|"
_ONE_COLUMN = "\x1f"  # parts nothing: such a sheet does not quote the other locale's separator
_EMPTY = _SEPARATORS + '" \r\n'
_TOP = 30  # lines in which to look for the header
_STATED = re.compile(r'"?sep=(.)"?[\t,;]*\s*', re.IGNORECASE)
_BARE_SEPARATOR = re.compile(r"\t|[,;|]\S")
_NAME = re.compile(r"[^\W\d][\w.#/-]{0,40}(?: [\w.#/-]{1,20}){0,2}|")


class _Header(NamedTuple):
    row: int  # its place among the lines
    separator: str
    names: list[str]


def read_sheet(lines: Iterator[str], source: Source) -> Iterator[Document | BadDocument]:
    top = list(islice(lines, _TOP))
    if not "".join(top).strip():
        return
    header = _find_header(top, source.reading.text_field) or _first_row(top)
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
    filled = (number for number, line in enumerate(lines[:_TOP], 1) if line.strip(_EMPTY))
    top = lines[: max(islice(filled, 4), default=0)]
    if top and _STATED.fullmatch(top[0]):
        return True
    start = "".join(top)
    if not _BARE_SEPARATOR.search(start) and fold(text_field) not in fold(start):
        return False  # which spares nearly all prose a closer look
    if (header := _find_header(top, text_field)) and len(header.names) > 1:
        # In prose, "sound, text, video" has spaces.
        has_id = find_field("id", header.names) is not None
        return has_id or header.separator == "\t" or _are_names(header.names)
    header = _first_row(top)
    rows = _Rows(enumerate(lines[header.row + 1 :]), header)
    widths = {len(cells) for _, cells in islice(rows, _TOP) if cells and "".join(cells).strip()}
    return _are_names(header.names) and widths == {len(header.names)}


def _splits(top: list[str]) -> Iterator[list[_Header]]:
    """Each line that is not empty, under each separator that it could have, widest first."""
    stated = _STATED.fullmatch(top[0]) if top else None
    for index, line in enumerate(top):
        if line.strip(_EMPTY) and not (stated and index == 0):
            marks = stated[1] if stated else [_ONE_COLUMN, *(m for m in _SEPARATORS if m in line)]
            splits = [_Header(index, mark, _names(line, mark)) for mark in marks]
            yield sorted(splits, key=lambda split: -len(split.names))


def _names(line: str, separator: str) -> list[str]:
    if '"' not in line:
        return line[:10_000].rstrip("\r\n").split(separator)
    return [
        re.sub(r'^ *"(.*)" *$', r"\1", name)
        for name in next(csv.reader([line[:10_000]], delimiter=separator))
    ]


def _find_header(top: list[str], text_field: str) -> _Header | None:
    """The first row that names the text's column. Those above it are titles."""
    widths = set()
    for splits in _splits(top):
        for split in splits:
            # Under a header of its own width, "text" is only a value.
            is_data = (split.separator, sum(map(bool, split.names))) in widths
            if not is_data and find_field(text_field, split.names) is not None:
                return split
        if _are_names(splits[0].names):
            widths.add((splits[0].separator, sum(map(bool, splits[0].names))))
    return None


def _first_row(top: list[str]) -> _Header:
    """What stands for the header where no row names the text's column."""
    rows = [splits[0] for splits in islice(_splits(top), 3)] or [_Header(0, ",", [])]
    return next((row for row in rows if _are_names(row.names)), rows[0])


def _are_names(cells: list[str]) -> bool:
    return sum(map(bool, cells)) > 1 and all(map(_NAME.fullmatch, cells))


class _Rows:
    """Each row's first line and its cells, which are None if its quotes are broken."""

    def __init__(self, lines: Iterable[tuple[int, str]], header: _Header) -> None:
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
