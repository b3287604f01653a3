"""The two ways in which the trees that we can repair build a phrase."""

from abc import ABC, abstractmethod
from collections.abc import Collection
from typing import NamedTuple

from ppattach.phrases.order import ARGUMENTS
from ppattach.records.parse import ROOT, Analysis, base
from ppattach.trees.edit import Edit
from ppattach.trees.walking import is_below

_FUNCTION_WORDS = frozenset(
    "aux auxpass cop case mark cc det clf fixed goeswith punct expl".split()
)
_PREPOSITIONS = ("prep", "dative", "agent")
# Parsers also give the last three to a phrase inside a name: "Universidad de Sevilla".
_MOVABLE = (ARGUMENTS - {"nsubj"}) | {"compound", "flat", "appos"}


class Scheme(ABC):
    def place(self, edit: Edit[Analysis], word: int, head: int) -> tuple[int, str] | None:
        """The new head and relation of a phrase's top word, or None if it cannot go to `head`."""
        tree = edit.result()
        if base(tree.relations[head]) in _FUNCTION_WORDS or tree.tags[head] == "PUNCT":
            return None
        found = self._place(edit, word, head)
        if found is None or found[0] == tree.heads[word] or is_below(found[0], word, tree.heads):
            return None
        return found

    @abstractmethod
    def _place(self, edit: Edit[Analysis], word: int, head: int) -> tuple[int, str] | None: ...


class NounHeads(Scheme):
    """Universal Dependencies: the noun heads its phrase."""

    def _place(self, edit: Edit[Analysis], word: int, head: int) -> tuple[int, str] | None:
        tree, old = edit.result(), edit.relations[word]
        if base(old) in ("nsubj", "obj", "iobj") and not children(tree, word, ("case",)):
            # A case-marked argument keeps its role, which a verb has only once.
            is_free = tree.tags[head] == "VERB" and not children(tree, head, (base(old),))
            return (head, old) if is_free else None
        return head, edit.modifier_relation(word, head)


class PrepositionHeads(Scheme):
    """spaCy's English scheme: the preposition heads its phrase, and "be" its predicate."""

    def _place(self, edit: Edit[Analysis], word: int, head: int) -> tuple[int, str] | None:
        tree = edit.result()
        relation, above = tree.relations[head], tree.heads[head]
        if relation == "compound":
            return None
        if relation == "pobj" and above != ROOT:
            above = tree.heads[above]
        is_predicate = relation in ("attr", "acomp", "pobj") and _is_be(tree, above)
        # A phrase before a predicate hangs from the predicate's "be".
        return above if is_predicate and word < head else head, "prep"


NOUN_HEADS, PREPOSITION_HEADS = NounHeads(), PrepositionHeads()


class Arc(NamedTuple):
    """How a tree attaches a phrase."""

    scheme: Scheme
    word: int  # the top of the phrase, which a repair moves
    head: int  # the content word that it belongs to, as we would name it
    marker: Collection[int]  # the words that the tree has for its marker
    is_governed: bool = False  # by a verb just before the marker, as in "based on"
    equals: Collection[int] = ()  # other heads that would say the same, in another convention


def arc_of(tree: Analysis, marker: range, noun: int) -> Arc | None:
    """None if the tree has no phrase here that can move: it has a predicate or a conjunct, say."""
    if marker.start >= noun:
        return _noun_arc(tree, noun, ARGUMENTS)
    tops = [word for word in marker if tree.heads[word] not in marker]
    for word in reversed(marker):
        if base(tree.relations[word]) in ("case", "mark") and tree.heads[word] >= marker.stop:
            arc = _noun_arc(tree, _lifted(tree, tree.heads[word], marker), _MOVABLE)
            break
    else:
        arc = _preposition_arc(tree, tops[0]) if len(tops) == 1 else None
    if arc is None:
        return None
    is_governed, equals = _governs(tree, arc.head, marker), _chained(tree, arc.head)
    if is_governed and arc.head not in tree.heads[: arc.head]:
        equals.append(tree.heads[arc.head])  # no word before "based" makes it a clause
    return arc._replace(is_governed=is_governed, equals=equals)


def whole_name(tree: Analysis, word: int) -> int:
    """A later word of a name stands for its first, unless it has a preposition of its own."""
    while word != ROOT and base(tree.relations[word]) == "flat":
        if children(tree, word, ("case",)):
            break
        word = tree.heads[word]
    return word


def children(tree: Analysis, word: int, relations: Collection[str]) -> list[int]:
    return [
        child
        for child, head in enumerate(tree.heads)
        if head == word and base(tree.relations[child]) in relations
    ]


def _chained(tree: Analysis, word: int) -> list[int]:
    """The other half of "began to talk". Treebanks give a phrase to either, by no firm rule."""
    above = [tree.heads[word]] if base(tree.relations[word]) == "xcomp" else []
    return above + children(tree, word, ("xcomp",))


def _lifted(tree: Analysis, word: int, marker: range) -> int:
    """Where the noun hangs from a word of its marker, as in "a través de", that word is the top."""
    while tree.heads[word] in marker:
        word = tree.heads[word]
    return word


def _noun_arc(tree: Analysis, word: int, movable: Collection[str]) -> Arc | None:
    head = tree.heads[word]
    if head == ROOT or base(tree.relations[word]) not in movable or children(tree, word, ("cop",)):
        return None
    return Arc(NOUN_HEADS, word, whole_name(tree, head), children(tree, word, ("case", "mark")))


def _preposition_arc(tree: Analysis, word: int) -> Arc | None:
    head = tree.heads[word]
    if head == ROOT or tree.relations[word] not in _PREPOSITIONS:
        return None
    if tree.tags[word] in ("NOUN", "PROPN", "PRON"):  # "dative" is also an indirect object
        return None
    marker = [word]
    while tree.relations[head] == "prep" and tree.heads[head] != ROOT:
        marker.append(head)
        head = tree.heads[head]
    return Arc(PREPOSITION_HEADS, word, _predicate(tree, head, word), marker)


def _predicate(tree: Analysis, head: int, preposition: int) -> int:
    """The word that "be" leads to, or else the head itself."""
    if not _is_be(tree, head) or children(tree, head, ("expl",)):
        return head
    others = [word for word in children(tree, head, ("prep",)) if head < word != preposition]
    predicates = [word for word in children(tree, head, ("attr", "acomp")) if word > head]
    predicates += [noun for other in others for noun in children(tree, other, ("pobj",))]
    return predicates[0] if predicates else head


def _is_be(tree: Analysis, word: int) -> bool:
    return word != ROOT and tree.tags[word] == "AUX"


def _governs(tree: Analysis, head: int, marker: range) -> bool:
    between = tree.tags[head + 1 : marker.start]
    return tree.tags[head] == "VERB" and head < marker.start and set(between) <= {"ADV"}
