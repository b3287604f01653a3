"""Translations of lemmas into English, with weights."""

import re
from collections import defaultdict
from pathlib import Path

from ppattach.errors import PpattachError
from ppattach.evidence.relations.table import NOUN, OTHER, VERB
from ppattach.io.tables import Row, read_rows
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
_HEADINGS = (
    r"lemm?a|word|source",
    r"tag|u?pos|part of speech|category",
    r"en|eng|english([ _]\w+)?|translation|target|ingles|ingelesa",
    r"weight|count|(shared[ _])?synsets",
)
_WEIGHT = re.compile(r"[0-9]{1,12}(?:[.,][0-9]+)?")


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
    for index, row in enumerate(read_rows(path, _HEADINGS, key=2)):
        if index == MAX_ROWS:
            raise PpattachError(f"{path}: over {MAX_ROWS:,} rows; keep the nouns and verbs only")
        lemma, word_class, english, weight = _entry(row)
        found = entries[word_class][lemma]
        found[english] = found.get(english, 0) + weight
    if not entries:
        raise PpattachError(
            f"{path}: no entries; write a lemma, a tab and its English on each line"
        )
    return Dictionary(entries)


def _entry(row: Row) -> tuple[str, str, str, float]:
    cells = [fold(cell) for cell in row.cells]
    if len(cells) == 2 or (
        len(cells) == 3 and cells[1] not in _CLASSES and _WEIGHT.fullmatch(cells[2])
    ):
        cells.insert(1, "")
    if len(cells) not in (3, 4) or not cells[0] or not cells[2]:
        raise row.error(
            "expected lemma and English, or lemma, tag, English and weight; correct the row"
        )
    lemma, tag, english, weight = [*cells, "1"][:4]
    if tag not in _CLASSES:
        raise row.error(
            f"'{row.cells[1][:30]}' is not a tag; "
            "the second of three columns is NOUN, VERB or the like"
        )
    if not _WEIGHT.fullmatch(weight):
        raise row.error(f"the weight '{weight[:30]}' is not a number; correct it")
    return lemma, _CLASSES[tag], english, float(weight.replace(",", "."))
