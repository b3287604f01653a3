"""The one guarded way to change a Universal Dependencies tree."""

from ppattach.phrases.finding import ARGUMENTS, base
from ppattach.records.sentence import ROOT, Sentence
from ppattach.trees.decoding import is_below

NOMINAL_HEADS = frozenset({"NOUN", "PROPN", "PRON", "NUM", "DET", "SYM", "X"})
# Parsers also give these to a phrase inside a name: "Universidad de Sevilla".
MOVABLE = (ARGUMENTS - {"nsubj"}) | {"compound", "flat", "appos"}
_LEAVES = frozenset(
    {"aux", "cop", "case", "mark", "cc", "det", "clf", "fixed", "goeswith", "punct", "flat", "expl"}
)


def is_tree(heads: list[int]) -> bool:
    reached = {ROOT}
    for word in range(len(heads)):
        path = set()
        while word not in reached:
            if word in path:
                return False
            path.add(word)
            word = heads[word]
        reached |= path
    return True


def new_relation(tree: Sentence, noun: int, head: int) -> str | None:
    """The noun's relation under a new head, or None if it cannot go there."""
    old = tree.relations[noun]
    siblings = {
        base(relation)
        for word, relation in zip(tree.heads, tree.relations, strict=True)
        if word == head
    }
    if (
        is_below(head, noun, tree.heads)
        or base(tree.relations[head]) in _LEAVES
        or tree.tags[head] == "PUNCT"
    ):
        return None
    has_marker = any(
        word == noun and base(r) == "case"
        for word, r in zip(tree.heads, tree.relations, strict=True)
    )
    if (
        base(old) in ("nsubj", "obj", "iobj") and not has_marker
    ):  # a case-marked argument keeps its role
        return old if tree.tags[head] == "VERB" and base(old) not in siblings else None
    is_clause = "cop" in siblings and noun < head and has_marker
    relation = "nmod" if tree.tags[head] in NOMINAL_HEADS and not is_clause else "obl"
    return old if base(old) == relation else relation


def strands_punctuation(tree: Sentence, noun: int, head: int) -> bool:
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
    lost = set(_ancestors(noun, before)) - set(_ancestors(noun, after))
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


def _ancestors(word: int, heads: list[int]) -> list[int]:
    found = []
    while (word := heads[word]) != ROOT:
        found.append(word)
    return found
