"""The moves that repair will not make in another program's tree."""

from ppattach.phrases.order import ARGUMENTS
from ppattach.records.parse import Tree, base
from ppattach.trees.edit import Edit
from ppattach.trees.walking import ancestors, is_below

# Parsers also give these to a phrase inside a name: "Universidad de Sevilla".
MOVABLE = (ARGUMENTS - {"nsubj"}) | {"compound", "flat", "appos"}
_LEAVES = frozenset(
    {"aux", "cop", "case", "mark", "cc", "det", "clf", "fixed", "goeswith", "punct", "flat", "expl"}
)


def new_relation(edit: Edit[Tree], noun: int, head: int) -> str | None:
    """The noun's relation under a new head, or None if it cannot go there."""
    tree = edit.result()
    if base(tree.relations[head]) in _LEAVES or tree.tags[head] == "PUNCT":
        return None
    old = tree.relations[noun]
    if base(old) in ("nsubj", "obj", "iobj") and "case" not in _dependents(tree, noun):
        # A case-marked argument keeps its role, which a verb has only once.
        is_free = tree.tags[head] == "VERB" and base(old) not in _dependents(tree, head)
        return old if is_free else None
    return edit.modifier_relation(noun, head)


def _dependents(tree: Tree, word: int) -> set[str]:
    arcs = zip(tree.heads, tree.relations, strict=True)
    return {base(relation) for head, relation in arcs if head == word}


def strands_punctuation(tree: Tree, noun: int, head: int) -> bool:
    """Whether the move would make an arc cross a punctuation mark or its arc, which UD forbids."""
    before, after = tree.heads, [*tree.heads[:noun], head, *tree.heads[noun + 1 :]]
    is_mark = [
        base(relation) == "punct" or tag == "PUNCT"
        for relation, tag in zip(tree.relations, tree.tags, strict=True)
    ]
    if any(
        is_mark[word] and not is_below(word, head, after)
        for word in range(min(noun, head) + 1, max(noun, head))
    ):
        return True
    lost = set(ancestors(noun, before)) - set(ancestors(noun, after))
    spanned = (
        (word, inner)
        for word, above in enumerate(after)
        if above in lost
        for inner in range(min(word, above) + 1, max(word, above))
    )
    return any(
        (is_mark[word] or is_mark[inner]) and is_below(inner, noun, after)
        for word, inner in spanned
    )
