"""Repairs CoNLL-U, changing only the lines of the words that move."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import count

from ppattach.assembly import attachments, word_of
from ppattach.io.conllu import Block
from ppattach.phrases.order import ARGUMENTS
from ppattach.records.attachment import Attachment, Word
from ppattach.records.batch import Batch
from ppattach.records.conllu import DEPREL, DEPS, HEAD, MISC
from ppattach.records.parse import ROOT, Tree, base
from ppattach.records.sentence import Origin
from ppattach.repair.enhanced import moved_edges
from ppattach.repair.guards import MOVABLE, new_relation, strands_punctuation
from ppattach.repair.judgement import SURE, doubt
from ppattach.resolver import Resolver
from ppattach.streams import batched
from ppattach.text.language import language_problem
from ppattach.trees.edit import Edit
from ppattach.trees.walking import is_below

_NOTES = ("PPOldHead", "PPOldDeprel", "PPConfidence")


@dataclass(slots=True)
class Doubt:
    line: int
    current: Word  # the parser's head
    confidence: float  # that ours is the right one, given the parser's choice
    attachment: Attachment


def doubts(
    resolver: Resolver, blocks: Iterable[Block], trust: float
) -> Iterator[tuple[Block, Tree, list[Doubt]]]:
    """Every block with its tree and the attachments that we disagree with, surest first."""
    numbers = count()
    for some in batched(blocks, lambda block: len(block.lines), resolver.batch_words):
        batch = Batch(b.sentence().at(Origin(next(numbers) if b.words else 0)) for b in some)
        if problem := language_problem(batch.sentences, resolver.profile):
            raise some[0].error(some[0].first_line, problem)
        decisions = resolver.decide(resolver.find(batch))
        for block, ours, found in zip(
            some, decisions.parse.trees(), attachments(decisions), strict=True
        ):
            tree = _tree(block, ours)
            yield block, tree, _doubts(block, tree, found, resolver, trust)


def repaired(
    resolver: Resolver, blocks: Iterable[Block], trust: float
) -> Iterator[tuple[Block, int]]:
    """Every block, with the number of its phrases that were moved."""
    for block, tree, found in doubts(resolver, blocks, trust):
        edit = Edit(tree)
        yield block, sum(_move(block, edit, item) for item in found if item.confidence >= SURE)


def _tree(block: Block, ours: Tree) -> Tree:
    """The file's tree, over our words: they have whichever tags and lemmas it lacks."""
    if not block.has_tree():
        raise block.error(
            block.line_of(0), "this sentence has no tree; repair takes a parser's output"
        )
    theirs = block.tree()
    return replace(ours, heads=theirs.heads, relations=theirs.relations)


def _doubts(
    block: Block, tree: Tree, found: list[Attachment], resolver: Resolver, trust: float
) -> list[Doubt]:
    """Only phrases that the parser, too, sees as phrases with this noun."""
    movable = ARGUMENTS if resolver.profile.head_final else MOVABLE
    heads = {
        phrase.noun: tree.heads[phrase.noun]
        for phrase in resolver.order.marked(tree, range(len(tree)))
        if phrase.anchor == phrase.noun and base(tree.relations[phrase.noun]) in movable
    }
    items = []
    for attachment in found:
        head = heads.get(attachment.noun.index, ROOT)
        if head != ROOT and (confidence := doubt(attachment, head, trust)):
            line, current = block.line_of(attachment.noun.index), word_of(tree, head, tree.text)
            items.append(Doubt(line, current, round(confidence, 4), attachment))
    return sorted(items, key=lambda item: -item.confidence)


def _move(block: Block, edit: Edit[Tree], item: Doubt) -> bool:
    assert item.attachment.head is not None
    tree, noun, head = edit.result(), item.attachment.noun.index, item.attachment.head.index
    relation = new_relation(edit, noun, head)
    if (
        relation is None
        or is_below(head, noun, tree.heads)
        or strands_punctuation(tree, noun, head)
    ):
        return False
    edges = moved_edges(block, tree, noun, head, relation)
    if edges is None or not edit.move(noun, head, relation):
        return False
    cells = block.words[noun]
    notes = (
        f"{name}={value}"
        for name, value in zip(
            _NOTES, (cells[HEAD], cells[DEPREL], f"{item.confidence:.2f}"), strict=True
        )
    )
    kept = [
        note
        for note in cells[MISC].split("|")
        if note not in ("_", "") and note.partition("=")[0] not in _NOTES
    ]
    cells[HEAD], cells[DEPREL], cells[MISC] = str(head + 1), relation, "|".join([*kept, *notes])
    for word, graph in edges.items():
        block.words[word][DEPS] = graph
    for word in {noun, *edges}:
        block.rewrite(word)
    return True
