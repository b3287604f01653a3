"""Files of phrases and their counts: plain tables, Web 1T and Google Books v3."""

import re
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing
from decimal import Decimal
from pathlib import Path

from ppattach.errors import PpattachError
from ppattach.evidence.phrases.query import NEAR
from ppattach.io.columns import Columns
from ppattach.io.tables import Row, Table, report, shown
from ppattach.normalise import fold
from ppattach.render.escaping import as_text_cell
from ppattach.saving import replacing

MAX_TOTAL = 2**63 - 1
_HEADINGS = {
    "phrase": r"phrases|quer(y|ies)|n-?grams?|words?|terms?|text|frases?|palabras?|esaldia",
    "count": r"n|(count|hits|fre[qc]|total|oc+ur|cuent|conte|recuento|veces|kopuru|maiz)\D*",
}
_WHOLE = re.compile(
    r"(?P<digits>[0-9]{1,18}|[1-9][0-9]{0,2}(?P<mark>[., '\u2019])[0-9]{3}"
    r"(?:(?P=mark)[0-9]{3}){0,4})(?:[.,]00?)?"
)
_AMBIGUOUS = re.compile(r"[1-9][0-9]{0,2}[.,][0-9]{3}")  # thousands or decimals, by country
_EXPONENT = re.compile(r"[1-9](?:\.[0-9]{1,17})?[eE]\+?[01]?[0-9]")  # as R writes 100000
_YEAR = re.compile(r"[0-9]{1,4},([0-9]{1,18}),[0-9]+")
_ESCAPE = re.compile(r"'[=+@-]")  # of `as_text_cell`
_TAGS = "NOUN|VERB|ADJ|ADV|PRON|DET|ADP|NUM|CONJ|PRT|X|\\.|START|END|ROOT"
# Google's tagged copies would count the same text twice; the rest are Web 1T's placeholders.
_NOT_TEXT = re.compile(rf"_(?:{_TAGS})_?(?: |$)|</?S>|<UNK>")


class CountFile:
    """Each folded phrase with its count. A phrase may come more than once.

    N-gram files have no quoting and no operators. One of Google's is known by its years. One of
    Web 1T's looks like any table with tabs and no header, so the caller says which it `expects`.
    """

    def __init__(self, path: Path, *, expects_ngrams: bool = False) -> None:
        self._table = table = Table(path, Columns(_HEADINGS, "count", _has_number))
        self._may_be_ngrams = table.separator == "\t" and not table.has_header
        self._expects_ngrams = expects_ngrams and self._may_be_ngrams
        self.notes = table.notes

    def __iter__(self) -> Iterator[tuple[str, int]]:
        rows = total = skipped = 0
        for row in self._table:
            count, has_years = self._count(row)
            rows, total = rows + 1, total + count
            if total > MAX_TOTAL:
                raise self._table.error(row.line, "the counts are too large to add up; check them")
            if phrase := self._phrase(row, has_years):
                yield phrase, count
            else:
                skipped += 1
        if not rows:
            raise PpattachError(
                f"{self._table.path}: no counts; write a phrase, a tab and its count on each line"
            )
        if skipped:
            self.notes.append(f"tagged copies and placeholders left out: {skipped:,}")

    def _count(self, row: Row) -> tuple[int, bool]:
        """The row's count, and whether it is a sum of Google's years."""
        cells = row.cells[1:]
        years = [_YEAR.fullmatch(cell) for cell in cells]
        if years and all(years) and not _WHOLE.fullmatch(cells[0]):
            return sum(int(year[1]) for year in years if year), True
        if len(cells) != 1:
            problem = "expected a phrase, a tab and a whole number; correct the row"
            raise self._table.refusal(row, problem)
        return self._number(row, cells[0]), False

    def _number(self, row: Row, cell: str) -> int:
        table = self._table
        # Where commas part the columns, the decimal mark is not a comma.
        if _AMBIGUOUS.fullmatch(cell) and not (table.separator == "," and "," in cell):
            problem = "may have decimals; write whole numbers, with no separator of thousands"
            raise table.refusal(row, f"{shown(cell)} {problem}")
        if whole := _WHOLE.fullmatch(cell):
            return int(whole["digits"].replace(whole["mark"] or "", ""))
        if _EXPONENT.fullmatch(cell) and not Decimal(cell) % 1:
            return int(Decimal(cell))
        raise table.refusal(row, f"{shown(cell)} is not a whole number; correct the row")

    def _phrase(self, row: Row, has_years: bool) -> str:
        """Empty if the row stands for no text."""
        is_ngram = self._may_be_ngrams and (has_years or self._expects_ngrams)
        text = row.cells[0]
        if self._may_be_ngrams and row.text.startswith('"'):
            text = _without_quoting(row, is_ngram)
        if not text and (not is_ngram or row.text.startswith("\t")):
            raise self._table.refusal(row, "a count with no phrase; correct the row")
        if _NOT_TEXT.search(text):
            return ""
        if not has_years and _ESCAPE.match(text):
            text = text[1:]
        terms = text.split(f" {NEAR} ")
        if len(terms) > 1 and (is_ngram or (self._may_be_ngrams and "".join(terms).isupper())):
            terms = [text]
            if not has_years:
                remark = "is read as a word; for the operator, add the header phrase, count"
                self._table.note(row.line, f"{NEAR} {remark}")
        return f" {NEAR} ".join(map(fold, terms))


def _has_number(cells: list[str]) -> bool:
    return any(re.match(r" *[-+.]?\d", cell) for cell in cells[1:])


def _without_quoting(row: Row, is_ngram: bool) -> str:
    """The phrase of a row that starts with a quotation mark, which may be one of its words."""
    # `import` itself writes the first form, and a spreadsheet that quotes every cell the second.
    is_quoted = row.text.startswith('"""') or row.text.rstrip().endswith('"')
    if is_quoted or (row.cells[0] and not is_ngram):
        return row.cells[0]
    return " ".join(row.text.partition("\t")[0].split())


def import_counts(paths: Iterable[Path], target: Path, minimum: int) -> int:
    """Sum n-gram files into one table, on disk, and return the number of its rows."""
    rows = 0
    with replacing(target) as table:
        for phrase, count in _totals(paths, minimum):
            table.write(f"{as_text_cell(phrase)}\t{count}\n")
            rows += 1
    return rows


def _totals(paths: Iterable[Path], minimum: int) -> Iterator[tuple[str, int]]:
    query = "SELECT phrase, SUM(n) FROM counts GROUP BY phrase HAVING SUM(n) >= ?"
    try:
        with closing(sqlite3.connect("")) as totals:
            totals.execute("CREATE TABLE counts (phrase TEXT, n INTEGER)")
            for path in paths:
                file = CountFile(path, expects_ngrams=True)
                totals.executemany("INSERT INTO counts VALUES (?, ?)", file)
                report(path, file.notes)
            yield from totals.execute(query, [min(minimum, MAX_TOTAL)])
    except sqlite3.Error as error:
        raise PpattachError(
            f"cannot add up the counts in the temporary folder ({error}); "
            "free some space there, or set TMPDIR (on Windows, TMP) to a folder on a larger disk"
        ) from None
