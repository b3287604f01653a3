"""The classic setting: a verb, its object, a preposition and a noun, with no sentence."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from ppattach.evaluation.cases import gold_cases
from ppattach.io.columns import Columns
from ppattach.io.headers import SEPARATORS
from ppattach.io.tables import SPACES, Table, report, shown
from ppattach.packs.profile import Profile
from ppattach.records.parse import ROOT, Tree, base

_HEADINGS = {
    "verb": r"v",
    "noun1": r"n ?1|noun( 1)?|object",
    "preposition": r"p|prep|marker",
    "noun2": r"n ?2|noun( 2)?",
    "label": r"attachment|class|gold|answer|v ?[|/] ?n",
}


class Quadruple(NamedTuple):
    verb: str
    object: str
    marker: str
    noun: str
    to_verb: bool


def read_quadruples(path: Path) -> Iterator[Quadruple]:
    """Rows of `[id] verb noun preposition noun V|N`."""
    table = Table(path, Columns(_HEADINGS, "label", _is_labelled, separators=SEPARATORS + SPACES))
    for row in table:
        if not _is_labelled(row.cells) or not all(row.cells[-5:]):
            raise table.refusal(
                row,
                "expected verb, noun, preposition, noun and V or N; "
                "correct the row, or end a treebank's name in .conllu",
            )
        *ids, verb, first, marker, noun, label = row.cells
        if ids and table.separator == SPACES and not re.search(r"\d", ids[0]):
            problem = f"six words, and {shown(ids[0])} is no id; separate the columns with tabs"
            raise table.refusal(row, problem)
        yield Quadruple(verb, first, marker, noun, label.upper() == "V")
    report(path, table.notes)


def _is_labelled(cells: list[str]) -> bool:
    return len(cells) in (5, 6) and cells[-1].upper() in ("V", "N")


def cut_quadruples(gold: Tree, profile: Profile) -> Iterator[Quadruple]:
    """Phrases that follow a verb's object, with no noun between, and belong to one of the two."""
    for case in gold_cases(gold, profile):
        marker = gold.starts.index(case.key.start)
        first = next(
            (w for w in range(marker - 1, -1, -1) if gold.tags[w] not in ("ADJ", "ADV")), ROOT
        )
        if first == ROOT or gold.tags[first] != "NOUN" or base(gold.relations[first]) != "obj":
            continue
        noun = gold.starts.index(case.noun.start)
        verb, head = gold.heads[first], gold.heads[noun]
        if ROOT < verb < first and gold.tags[verb] == "VERB" and head in (verb, first):
            yield Quadruple(
                gold.forms[verb],
                gold.forms[first],
                case.marker,
                case.noun.text,
                head == verb,
            )
