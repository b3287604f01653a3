"""Tables as people and spreadsheets save them."""

import csv
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import chain, islice
from pathlib import Path
from typing import NamedTuple

from ppattach.errors import PpattachError
from ppattach.io.files import read_lines
from ppattach.normalise import fold, unaccent

_SEPARATORS = "\t;,|"
_SAMPLE = 50


class Row(NamedTuple):
    path: Path
    line: int
    cells: list[str]

    def error(self, problem: str) -> PpattachError:
        return PpattachError(f"{self.path}, line {self.line}: {problem}")


def read_rows(path: Path, headings: Sequence[str], key: int) -> Iterator[Row]:
    """The data, without empty rows, "#" comments, a title or a header.

    `headings` has a pattern for the name of each column, and that of column `key` is enough to
    tell a header. Where a header names the columns, they are put in this order.
    """
    rows = _rows(path)
    top, order = list(islice(rows, 3)), None
    for index, row in enumerate(top):
        places = [_place(pattern, row.cells) for pattern in headings]
        named = len(set(places) - {None})
        if named > 1 or (index == 0 and places[key]):
            top = top[index + 1 :]
            order = places if named in (len(headings), sum(map(bool, row.cells))) else None
            break
    for row in chain(top, rows):
        yield row._replace(cells=_ordered(row.cells, order)) if order else row


def _place(pattern: str, cells: list[str]) -> int | None:
    return next(
        (i for i, cell in enumerate(cells) if re.fullmatch(pattern, unaccent(fold(cell)))), None
    )


def _ordered(cells: list[str], order: list[int | None]) -> list[str]:
    return _trimmed([cells[i] if i is not None and i < len(cells) else "" for i in order])


def _rows(path: Path) -> Iterator[Row]:
    lines = ((n, line.rstrip("\r\n")) for n, line in enumerate(read_lines(path), 1))
    lines = (
        (n, line) for n, line in lines if line.strip(f' "{_SEPARATORS}') and not _is_comment(line)
    )
    sample = list(islice(lines, _SAMPLE))
    separator = max(_SEPARATORS, key=lambda mark: _fit(mark, [line for _, line in sample]))
    started = False
    for number, line in chain(sample, lines):
        row = Row(path, number, _cells(line, separator))
        started = started or len(row.cells) > 1
        if started:
            yield row
    if sample and not started:
        raise Row(path, sample[0][0], []).error("only one column; separate the columns with tabs")


def _is_comment(line: str) -> bool:
    return line.lower().startswith("sep=") or (line.startswith("#") and "\t" not in line)


def _fit(separator: str, lines: list[str]) -> float:
    """The share of lines that it splits. Words hold commas, so an earlier mark wins a near tie."""
    return min(sum(separator in line for line in lines) / max(len(lines), 1), 0.5)


def _cells(line: str, separator: str) -> list[str]:
    cells = line.split(separator)
    if '"' in line:
        # A quotation mark is also a word in n-gram files, where it does not parse as quoting.
        with suppress(csv.Error):
            cells = next(
                csv.reader([line], delimiter=separator, strict=True, skipinitialspace=True)
            )
    return _trimmed([" ".join(cell.split()) for cell in cells])


def _trimmed(cells: list[str]) -> list[str]:
    while cells and not cells[-1]:
        cells.pop()
    return cells
