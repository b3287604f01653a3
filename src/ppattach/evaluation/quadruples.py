"""The classic setting: a verb, its object, a preposition and a noun, with no sentence."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from ppattach.errors import PpattachError
from ppattach.evaluation.cases import gold_cases
from ppattach.io.files import read_lines
from ppattach.packs.profile import Profile
from ppattach.records.parse import ROOT, Tree, base


class Quadruple(NamedTuple):
    verb: str
    object: str
    marker: str
    noun: str
    to_verb: bool


def read_quadruples(path: Path) -> Iterator[Quadruple]:
    """Lines of `[id] verb noun preposition noun V|N`."""
    for number, line in enumerate(read_lines(path), 1):
        cells = line.split()
        if len(cells) == 1:  # saved from a spreadsheet
            cells = [cell for cell in re.split("[,;]", cells[0]) if cell]
        if len(cells) in (5, 6) and cells[-1].upper() in ("V", "N"):
            verb, first, marker, noun, label = cells[-5:]
            yield Quadruple(verb, first, marker, noun, label.upper() == "V")
        elif cells and number > 1:
            raise PpattachError(
                f"{path}, line {number}: expected verb, noun, preposition, noun and V or N; "
                "a treebank's name must end in .conllu"
            )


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
