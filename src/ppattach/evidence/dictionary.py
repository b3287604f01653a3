"""Translations of lemmas into English, with weights."""

import re
from collections import defaultdict
from pathlib import Path

from ppattach.errors import PpattachError
from ppattach.evidence.relations.table import NOUN, OTHER, VERB
from ppattach.io.columns import Columns
from ppattach.io.tables import Row, Table, report, shown
from ppattach.normalise import fold

Entries = dict[str, dict[str, dict[str, float]]]  # class ("" for any) -> lemma -> English -> weight

MAX_ROWS = 2_000_000
_CLASSES = {
    **dict.fromkeys(["verb", "v", "aux"], VERB),
    **dict.fromkeys(["noun", "n", "propn", "pron", "num"], NOUN),
    **dict.fromkeys(
        "adj a s adv r adjective adverb adp det part intj cconj sconj sym x".split(), OTHER
    ),
    **dict.fromkeys(["", "_"], ""),
}
_HEADINGS = {
    "lemma": r"lema|word|source|palabra|hitza",
    "tag": r"u?pos|part of speech|category|categoria",
    "english": r"en|eng|english \w+|translation|target|gloss|meaning|ingles|ingelesa|traduccion",
    "weight": r"count|score|frequency|probability|(shared )?synsets|peso",
}
_WEIGHT = re.compile(r"[0-9]{1,12}(?:[.,][0-9]+)?(?:[eE][-+]?[0-9]{1,2})?")


class Dictionary:
    def __init__(self, entries: Entries) -> None:
        self.entries = entries

    def translations(self, lemma: str, word_class: str) -> list[str]:
        """Likeliest first."""
        found = self.entries.get("", {}).get(lemma, {}) | self.entries.get(word_class, {}).get(
            lemma, {}
        )
        return sorted(found, key=lambda english: (-found[english], english))


def read_dictionary(path: Path) -> Dictionary:
    """Columns: lemma, English; or lemma, tag, English; either may end with a weight."""
    entries: Entries = defaultdict(lambda: defaultdict(dict))
    table = Table(path, Columns(_HEADINGS, "english", _is_entry, optional=("tag", "weight")))
    for index, row in enumerate(table):
        if index == MAX_ROWS:
            raise PpattachError(f"{path}: over {MAX_ROWS:,} rows; keep the nouns and verbs only")
        lemma, word_class, english, weight = _entry(table, row)
        found = entries[word_class][lemma]
        found[english] = found.get(english, 0) + weight
    if not entries:
        raise PpattachError(
            f"{path}: no entries; write a lemma, a tab and its English on each line"
        )
    report(path, table.notes)
    return Dictionary(entries)


def _is_entry(cells: list[str]) -> bool:
    """Any two words may be an entry, but only a tag, a weight or a hashtag shows that they are."""
    if len(cells) > 2:
        return bool(_CLASSES.get(fold(cells[1])) or _WEIGHT.fullmatch(cells[2]))
    return len(cells) == 2 and cells[0].startswith("#") and " " not in cells[0]


def _entry(table: Table, row: Row) -> tuple[str, str, str, float]:
    cells = [fold(cell) for cell in row.cells]
    if not table.has_header and _is_untagged(row):
        cells.insert(1, "")
    if len(cells) not in (3, 4) or not cells[0] or not cells[2]:
        problem = "expected lemma and English, or lemma, tag, English and weight; correct the row"
        raise table.refusal(row, problem)
    lemma, tag, english, weight = [*cells, "1"][:4]
    if tag not in _CLASSES:
        problem = "is not a tag; write NOUN, VERB or the like in the second of three columns"
        raise table.refusal(row, f"{shown(row.cells[1])} {problem}")
    if not _WEIGHT.fullmatch(weight):
        raise table.refusal(row, f"the weight {shown(weight)} is not a number; correct it")
    # Where commas part the columns, the decimal mark is not a comma.
    is_grouped = table.separator == "," and re.fullmatch(r"[1-9][0-9]{0,2},[0-9]{3}", weight)
    return lemma, _CLASSES[tag], english, float(weight.replace(",", "" if is_grouped else "."))


def _is_untagged(row: Row) -> bool:
    """Where the number of cells leaves it open, "NOUN" is a tag and "noun" an English word."""
    if len(row.cells) == 2:
        return row.cells[1] not in ("NOUN", "VERB") or row.text.isupper()
    if len(row.cells) == 3 and _WEIGHT.fullmatch(row.cells[2]):
        return fold(row.cells[1]) not in _CLASSES or row.cells[1].islower()
    return False
