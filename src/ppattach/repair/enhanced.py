"""Keeps the enhanced graph (the DEPS column) in step with a move in the basic tree."""

from ppattach.io.conllu import Block
from ppattach.records.conllu import DEPS
from ppattach.records.parse import Tree, base


def moved_edges(
    block: Block, tree: Tree, noun: int, head: int, relation: str
) -> dict[int, str] | None:
    """The new DEPS of each word concerned; None if the graph does not mirror the old arc."""
    if block.words[noun][DEPS] == "_":
        return {}
    old_head, old = tree.heads[noun], tree.relations[noun]
    # The graph repeats the arc from the head's conjuncts and to the noun's.
    sources = {str(word + 1) for word in (old_head, *_conjuncts(tree, old_head))}
    changes = {}
    for word in (noun, *_conjuncts(tree, noun)):
        edges = [
            tuple(edge.split(":", 1)) for edge in block.words[word][DEPS].split("|") if ":" in edge
        ]
        moved = [edge for edge in edges if edge[0] in sources and base(edge[1]) == base(old)]
        if moved:
            cases = [part for part in moved[0][1].split(":")[1:] if part not in old.split(":")]
            kept = {edge for edge in edges if edge not in moved} | {
                (str(head + 1), ":".join([relation, *cases]))
            }
            changes[word] = "|".join(map(":".join, sorted(kept, key=_order)))
    return changes if noun in changes else None


def _conjuncts(tree: Tree, word: int) -> list[int]:
    return [
        other
        for other, head in enumerate(tree.heads)
        if head == word and base(tree.relations[other]) == "conj"
    ]


def _order(edge: tuple[str, ...]) -> tuple[list[int], str]:
    return [int(part) for part in edge[0].split(".") if part.isdecimal()], edge[1]
