"""Tables as people and spreadsheets save them. No row is left out without a word."""

import csv
import logging
import re
from collections.abc import Iterator
from itertools import chain, islice
from pathlib import Path
from typing import NamedTuple

from ppattach.errors import PpattachError
from ppattach.io.columns import Columns
from ppattach.io.files import name_of, read_lines
from ppattach.io.headers import TOP, Split, find_header, is_empty, stated_separator

SPACES = " "  # as a separator: any run of white space, with no quoting
_MAX_TITLES = 2  # of those that have several cells, and so might be rows
_MAX_NOTES = 10
_COMMENT = re.compile(r"#[^\t;,|]*|# [^\t]*")  # other lines that start with # may be rows
_QUOTED = re.compile(r'"(?! )(?:[^"]|"")*+"')


class Row(NamedTuple):
    line: int
    cells: list[str]  # under a header, in the usual order; never with an empty one at the end
    text: str


class Table:
    """Its rows can be read once. What was doubtful is then in `notes`."""

    def __init__(self, path: Path, columns: Columns) -> None:
        self.path, self._columns = path, columns
        self.notes: list[str] = []
        self._order: list[int | None] = []  # the header's place for each column
        self._width = 0
        lines = _lines(path)
        top = list(islice(lines, TOP))
        texts = [text for _, text in top]
        header, stated = self._find_header(texts), stated_separator(texts)
        self.separator = header.separator if header else stated or self._likeliest_separator(texts)
        start = 1 if stated else 0
        if header:
            self._skip_titles(top[start : header.row])
            line, text = top[header.row]
            self._read_header(line, _cells(text, self.separator) or header.names)
            start = header.row + 1
        self._lines = chain(top[start:], lines)

    @property
    def has_header(self) -> bool:
        return bool(self._order)

    def __iter__(self) -> Iterator[Row]:
        has_begun, title = self.has_header, None
        for line, text in self._lines:
            cells = _cells(text, self.separator)
            if cells == []:  # each cell is blank, with a no-break space perhaps
                continue
            if text.startswith("#") and not (cells and self._columns.is_data(cells)):
                continue
            if cells is None:
                raise self.error(line, 'a misplaced or unclosed "; keep each row on one line')
            if has_begun := has_begun or len(cells) > 1:
                yield Row(line, self._ordered(line, cells) if self._order else cells, text)
            else:
                title = title or line
                self.note(line, "taken for a title, as it has one cell; split it, or put # first")
        if title and not has_begun:
            raise self.error(title, "only one column; separate the columns with tabs")

    def error(self, line: int, problem: str) -> PpattachError:
        return PpattachError(f"{name_of(self.path)}, line {line}: {problem}")

    def refusal(self, row: Row, problem: str) -> PpattachError:
        """For a row that is not what it should be, and so may be a header that was not known."""
        if not self.has_header and not self._columns.is_data(row.cells):
            problem += f", or if it is a header, name the columns {self._names}"
        return self.error(row.line, problem)

    def note(self, line: int, remark: str) -> None:
        if len(self.notes) < _MAX_NOTES:
            self.notes.append(f"line {line}: {remark}")
        elif len(self.notes) == _MAX_NOTES:
            self.notes.append(f"line {line} and later: further doubts are not listed")

    @property
    def _names(self) -> str:
        return ", ".join(self._columns.headings)

    def _find_header(self, texts: list[str]) -> Split | None:
        texts = ["" if re.match(r"#[^\t;,|]", text) else text for text in texts]
        header = find_header(texts, self._columns.separators, self._columns.are_named_by)
        if header is None:
            return None
        rows_above = sum(_is_row(text, header.separator) for text in texts[: header.row])
        is_sure = len(self._columns.places(header.names)) > 1
        return header if rows_above <= (_MAX_TITLES if is_sure else 0) else None

    def _likeliest_separator(self, texts: list[str]) -> str:
        """The one that makes the most lines data or, where none does, that parts the most."""

        def data(mark: str) -> int:
            return sum(self._columns.is_data(_cells(text, mark) or [""]) for text in texts)

        def parted(mark: str) -> int:
            return sum(_is_row(text, mark) for text in texts if not text.startswith("#"))

        marks = self._columns.separators
        return max(marks, key=data if any(map(data, marks)) else parted)

    def _skip_titles(self, lines: list[tuple[int, str]]) -> None:
        for line, text in lines:
            if _is_row(text, self.separator):
                self.note(line, "taken for a title, as it is above the header")

    def _read_header(self, line: int, header: list[str]) -> None:
        """An unknown heading passes only where just one thing can be meant by it."""
        columns = self._columns
        places, unknown = columns.places(header), columns.unknown(header)
        missing = columns.missing(header)
        if len(unknown) == len(missing) == 1 and self._leaves_no_doubt(header, unknown[0]):
            self.note(line, f"the column {shown(header[unknown[0]])} is read as the {missing[0]}")
            places[missing.pop()] = unknown.pop()
        if missing or (unknown and len(places) < len(columns.headings)):
            cause = shown(header[unknown[0]]) if unknown else f"it has no {missing[0]}"
            raise self.error(
                line, f"the header is not understood ({cause}); name the columns {self._names}"
            )
        for place in unknown:
            self.note(line, f"the column {shown(header[place])} is not used")
        self._order = [places.get(column) for column in columns.headings]
        self._width = len(header)

    def _leaves_no_doubt(self, header: list[str], place: int) -> bool:
        """In a dictionary, "english,portuguese" is a header, but "en,in" may be an entry."""
        return place == 0 or self._columns.key in map(str.lower, header)

    def _ordered(self, line: int, cells: list[str]) -> list[str]:
        if len(cells) > self._width:
            problem = f"the header has {self._width} cells and this row {len(cells)}"
            raise self.error(line, f"{problem}; name every column, and quote a cell's separators")
        cells += [""] * (self._width - len(cells))
        return _trimmed(["" if place is None else cells[place] for place in self._order])


def report(path: Path, notes: list[str]) -> None:
    for note in notes:
        logging.getLogger("ppattach").warning("%s, %s", name_of(path), note)


def shown(cell: str) -> str:
    """A cell, for a message."""
    return f"'{cell[:30]}'"


def _lines(path: Path) -> Iterator[tuple[int, str]]:
    for number, line in enumerate(read_lines(path), 1):
        text = line.rstrip("\r\n")
        if not is_empty(text) and not text.isspace() and not _COMMENT.fullmatch(text):
            yield number, text


def _is_row(text: str, separator: str) -> bool:
    return sum(map(bool, _cells(text, separator) or [])) > 1


def _cells(text: str, separator: str) -> list[str] | None:
    """None if the quotes are broken."""
    cells = text.split(None if separator == SPACES else separator)
    if '"' in text and separator == "\t":
        cells = [_unquoted(cell.strip()) for cell in cells]
    elif '"' in text and separator != SPACES:
        try:
            [cells] = csv.reader([text], delimiter=separator, strict=True, skipinitialspace=True)
        except csv.Error:
            return None
    return _trimmed([" ".join(cell.split()) for cell in cells])


def _unquoted(cell: str) -> str:
    """Between tabs, a quotation mark with a space after it is a word, as in n-gram files."""
    return cell[1:-1].replace('""', '"') if _QUOTED.fullmatch(cell) else cell


def _trimmed(cells: list[str]) -> list[str]:
    while cells and not cells[-1]:
        cells.pop()
    return cells
