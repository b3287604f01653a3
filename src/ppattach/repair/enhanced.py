"""Keeps the enhanced graph (the DEPS column) in step with a move in the basic tree."""

from collections.abc import Iterable

from ppattach.io.conllu import Block
from ppattach.packs.profile import Profile
from ppattach.records.conllu import DEPS
from ppattach.records.parse import Analysis, base
from ppattach.repair.schemes import children

Edge = tuple[str, str]  # the head's ID and the label


def everyday_markers(profile: Profile) -> list[str]:
    """Prepositions as short as "with" go with verbs and nouns alike."""
    return [marker for marker in profile.markers if len(marker) <= 4]


class Graph:
    """The validator lists each language's labels: English has `nmod:such_as`, not `obl:such_as`.

    So a label keeps its marker only if the file uses that label, or the marker is an everyday one.
    """

    def __init__(self, profile: Profile) -> None:
        everyday = everyday_markers(profile)
        self._labels = {f"{kind}:{marker}" for kind in ("obl", "nmod") for marker in everyday}

    def learn(self, blocks: Iterable[Block]) -> None:
        cells = {cells[DEPS] for block in blocks for cells in block.words}
        self._labels |= {label for cell in cells for _, label in _edges(cell)}

    def moved_edges(
        self, block: Block, tree: Analysis, noun: int, head: int, relation: str
    ) -> dict[int, str] | None:
        """The new DEPS of each word concerned; None if the graph does not mirror the old arc."""
        if block.words[noun][DEPS] == "_":
            return {}
        old_head, old = tree.heads[noun], tree.relations[noun]
        # The graph repeats the arc from the head's conjuncts and to the noun's.
        sources = {str(word + 1) for word in (old_head, *children(tree, old_head, ("conj",)))}
        changes = {}
        for word in (noun, *children(tree, noun, ("conj",))):
            edges = _edges(block.words[word][DEPS])
            moved = [edge for edge in edges if edge[0] in sources and base(edge[1]) == base(old)]
            if moved:
                new = str(head + 1), self._label(relation, moved[0][1], old)
                kept = {*edges} - {*moved} | {new}
                changes[word] = "|".join(map(":".join, sorted(kept, key=_order)))
        return changes if noun in changes else None

    def _label(self, relation: str, old_label: str, old_relation: str) -> str:
        markers = [part for part in old_label.split(":")[1:] if part not in old_relation.split(":")]
        label = ":".join([relation, *markers])
        return label if label in self._labels else relation


def _edges(cell: str) -> list[Edge]:
    parts = (edge.partition(":") for edge in cell.split("|"))
    return [(head, label) for head, colon, label in parts if colon]


def _order(edge: Edge) -> tuple[list[int], str]:
    return [int(part) for part in edge[0].split(".") if part.isdecimal()], edge[1]
