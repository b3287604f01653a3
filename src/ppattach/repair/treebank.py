"""Repairs CoNLL-U, changing only the lines of the words that move."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import count
from typing import NamedTuple

from ppattach.assembly import attachments
from ppattach.errors import PpattachError
from ppattach.io.conllu import Block
from ppattach.records.attachment import Attachment, Span, Word
from ppattach.records.batch import Batch
from ppattach.records.conllu import DEPREL, DEPS, HEAD, MISC
from ppattach.records.parse import Analysis, Tree
from ppattach.records.sentence import Origin
from ppattach.repair.enhanced import Graph
from ppattach.repair.foreign import scheme_problem
from ppattach.repair.judgement import SURE, Claim, Doubt, claim, doubts
from ppattach.repair.punctuation import strands_punctuation
from ppattach.repair.schemes import NOUN_HEADS
from ppattach.resolver import Resolver
from ppattach.streams import batched
from ppattach.text.language import language_problem
from ppattach.trees.edit import Edit

_NOTES = ("PPOldHead", "PPOldDeprel", "PPConfidence")


class Checked(NamedTuple):
    block: Block
    tree: Tree
    doubts: list[Doubt]  # surest first


def checked(
    resolver: Resolver, blocks: Iterable[Block], trust: float | None
) -> Iterator[list[Checked]]:
    """Every block, a batch at a time, with the attachments that we disagree with."""
    if resolver.profile.is_built_in and not resolver.parser.reads_raw_text:
        raise PpattachError(
            f"{resolver.profile.name} has no fast pack, and position alone is too poor a guide to "
            "repair by; use --model large, with the 'large' extra (pip install '.[large]')"
        )
    numbers = count()
    for some in batched(blocks, lambda block: len(block.lines), resolver.batch_words):
        batch = Batch(b.sentence().at(Origin(next(numbers) if b.words else 0)) for b in some)
        if problem := language_problem(batch.sentences, resolver.profile):
            raise some[0].error(some[0].first_line, problem)
        decisions = resolver.decide(resolver.find(batch))
        trees = list(map(_tree, some, decisions.parse.trees()))
        claims = list(map(_claims, trees, attachments(decisions)))
        if problem := scheme_problem(trees, [one for found in claims for one in found]):
            remedy = "convert them to Universal Dependencies 2, or use attach for the heads alone"
            raise some[0].error(some[0].first_line, f"{problem}; {remedy}")
        yield list(map(Checked, some, trees, [doubts(found, trust) for found in claims]))


def repaired(
    resolver: Resolver, blocks: Iterable[Block], trust: float | None
) -> Iterator[tuple[Block, int]]:
    """Every block, with the number of its phrases that were moved."""
    graph = Graph(resolver.profile)
    for some in checked(resolver, blocks, trust):
        graph.learn(block for block, _, _ in some)
        for block, tree, found in some:
            edit = Edit[Analysis](tree)
            yield block, sum(_move(block, edit, d, graph) for d in found if d.confidence >= SURE)


def _tree(block: Block, ours: Tree) -> Tree:
    """The file's tree, over our words: they have whichever tags and lemmas it lacks."""
    if not block.has_tree():
        raise block.error(
            block.line_of(0), "this sentence has no tree; repair takes a parser's output"
        )
    return replace(ours, heads=block.heads(), relations=block.relations())


def _claims(tree: Tree, found: list[Attachment]) -> list[Claim]:
    def words_of(span: Span) -> range:
        return range(bisect_left(tree.starts, span.start), bisect_left(tree.starts, span.end))

    def word_at(word: Word) -> int:
        return word.index

    return [claim(tree, attachment, words_of(attachment.marker), word_at) for attachment in found]


def _move(block: Block, edit: Edit[Analysis], doubt: Doubt, graph: Graph) -> bool:
    if not (place := doubt.place(edit)):
        return False
    tree, word, (head, relation) = edit.result(), doubt.arc.word, place
    if doubt.arc.scheme is NOUN_HEADS and strands_punctuation(tree, word, head):
        return False
    edges = graph.moved_edges(block, tree, word, head, relation)
    if edges is None or not edit.move(word, head, relation):
        return False
    cells = block.words[word]
    cells[MISC] = _with_notes(cells, doubt.confidence)
    cells[HEAD], cells[DEPREL] = str(head + 1), relation
    for other, cell in edges.items():
        block.words[other][DEPS] = cell
    for changed in {word, *edges}:
        block.rewrite(changed)
    return True


def _with_notes(cells: list[str], confidence: float) -> str:
    """The MISC of a word that is about to move."""
    values = (cells[HEAD], cells[DEPREL], f"{confidence:.2f}")
    notes = [f"{name}={value}" for name, value in zip(_NOTES, values, strict=True)]
    kept = [
        note
        for note in cells[MISC].split("|")
        if note not in ("_", "") and note.partition("=")[0] not in _NOTES
    ]
    return "|".join([*kept, *notes])
