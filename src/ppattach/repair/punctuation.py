"""Universal Dependencies lets no arc cross a punctuation mark, or the arc of one."""

from ppattach.records.parse import Analysis, base
from ppattach.trees.walking import ancestors, is_below


def strands_punctuation(tree: Analysis, noun: int, head: int) -> bool:
    """Whether the move would break that rule."""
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
