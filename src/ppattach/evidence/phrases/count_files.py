"""Files of phrases and their counts: plain tables, Web 1T and Google Books v3."""

import re
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing
from pathlib import Path

from ppattach.errors import PpattachError
from ppattach.evidence.phrases.query import Query
from ppattach.io.tables import Row, read_rows
from ppattach.render.escaping import as_text_cell
from ppattach.saving import replacing

_COUNT = re.compile(r"([0-9]{1,18}|[0-9]{1,3}(?:[., '][0-9]{3}){1,5})(?:[.,]00?)?")
_HEADINGS = (
    r"phrases?|quer(y|ies)|n-?grams?|words?|text|frases?|esaldia",
    r"n|(count|hits|fre[qc]|total|oc+ur|cuent|conte|recuento|veces|kopuru|maiz)\D*",
)
_YEAR = re.compile(r"[0-9]{1,4},([0-9]{1,18}),[0-9]+")
_TAGS = "NOUN|VERB|ADJ|ADV|PRON|DET|ADP|NUM|CONJ|PRT|X|\\.|START|END|ROOT"
# Google's tagged copies would count the same text twice; the rest are Web 1T's placeholders.
_NOT_TEXT = re.compile(rf"_(?:{_TAGS})_?(?: |$)|</?S>|<UNK>")


def read_counts(path: Path) -> Iterator[tuple[str, int]]:
    """Each folded phrase with its count. A phrase may come more than once."""
    found = False
    for row in read_rows(path, _HEADINGS, key=1):
        count, found = _count(row), True
        if not _NOT_TEXT.search(row.cells[0]):
            yield str(Query.parse(re.sub(r"^'(?=[=+@-])", "", row.cells[0]))), count
    if not found:
        raise PpattachError(f"{path}: no counts; write a phrase, a tab and its count on each line")


def _count(row: Row) -> int:
    phrase, *cells = row.cells or [""]
    if phrase and len(cells) == 1 and (count := _COUNT.fullmatch(cells[0])):
        return int(re.sub(r"\D", "", count[1]))
    years = [_YEAR.fullmatch(cell) for cell in cells]
    if phrase and years and all(years):
        return sum(int(year[1]) for year in years if year)
    raise row.error("expected a phrase, a tab and a whole number; correct the row")


def import_counts(paths: Iterable[Path], target: Path, minimum: int) -> int:
    """Sum n-gram files into one table, on disk, and return the number of its rows."""
    rows = 0
    with closing(sqlite3.connect("")) as totals, replacing(target) as table:
        totals.execute("CREATE TABLE counts (phrase TEXT, n INTEGER)")
        for path in paths:
            totals.executemany("INSERT INTO counts VALUES (?, ?)", read_counts(path))
        query = "SELECT phrase, SUM(n) FROM counts GROUP BY phrase HAVING SUM(n) >= ?"
        for phrase, count in totals.execute(query, [minimum]):
            table.write(f"{as_text_cell(phrase)}\t{count}\n")
            rows += 1
    return rows
