"""Repairs CoNLL-U, changing only the lines of the words that move."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import count

from ppattach.assembly import word_of
from ppattach.io.conllu import DEPREL, DEPS, HEAD, MISC, Block
from ppattach.packs.profile import Profile
from ppattach.phrases.finding import ARGUMENTS, base, find_phrases
from ppattach.records.attachment import Attachment, Word
from ppattach.records.sentence import ROOT, Sentence
from ppattach.repair.enhanced import moved_edges
from ppattach.repair.judgement import SURE, doubt
from ppattach.repair.tree import MOVABLE, is_tree, new_relation, strands_punctuation
from ppattach.resolver import Resolver
from ppattach.streams import batched

_NOTES = ("PPOldHead", "PPOldDeprel", "PPConfidence")


@dataclass(slots=True)
class Doubt:
    line: int
    current: Word  # the parser's head
    confidence: float  # that ours is the right one, given the parser's choice
    attachment: Attachment


def doubts(
    resolver: Resolver, blocks: Iterable[Block], trust: float
) -> Iterator[tuple[Block, Sentence, list[Doubt]]]:
    """Every block with its tree and the attachments that we disagree with, surest first."""
    numbers = count()
    for batch in batched(blocks, lambda block: len(block.lines), resolver.batch_words):
        groups = [[block.sentence(next(numbers))] if block.words else [] for block in batch]
        for block, ours, found in zip(batch, groups, resolver.resolve_groups(groups), strict=True):
            tree = _tree(block, ours[0] if ours else None)
            yield block, tree, _doubts(block, tree, found, resolver.profile, trust)


def repaired(
    resolver: Resolver, blocks: Iterable[Block], trust: float
) -> Iterator[tuple[Block, int]]:
    """Every block, with the number of its phrases that were moved."""
    for block, tree, found in doubts(resolver, blocks, trust):
        yield block, sum(_move(block, tree, item) for item in found if item.confidence >= SURE)


def _tree(block: Block, ours: Sentence | None) -> Sentence:
    tree = block.parsed_sentence()
    if not block.has_tree() or not is_tree(tree.heads):
        raise block.error(
            block.line_of(0), "this sentence has no tree; repair takes a parser's output"
        )
    if ours:
        tree.tags, tree.lemmas, tree.cases = ours.tags, ours.lemmas, ours.cases
    return tree


def _doubts(
    block: Block, tree: Sentence, attachments: list[Attachment], profile: Profile, trust: float
) -> list[Doubt]:
    """Only phrases that the parser, too, sees as phrases with this noun."""
    movable = ARGUMENTS if profile.head_final else MOVABLE
    nouns = {
        p.noun
        for p in find_phrases(tree, profile)
        if p.anchor == p.noun and base(tree.relations[p.noun]) in movable
    }
    found = [
        Doubt(
            block.line_of(a.noun.index),
            word_of(tree, tree.heads[a.noun.index]),
            round(confidence, 4),
            a,
        )
        for a in attachments
        if a.noun.index in nouns
        and tree.heads[a.noun.index] != ROOT
        and (confidence := doubt(a, tree.heads[a.noun.index], trust))
    ]
    return sorted(found, key=lambda item: -item.confidence)


def _move(block: Block, tree: Sentence, item: Doubt) -> bool:
    assert item.attachment.head is not None
    noun, head = item.attachment.noun.index, item.attachment.head.index
    relation = new_relation(tree, noun, head)
    if relation is None or strands_punctuation(tree, noun, head):
        return False
    if (edges := moved_edges(block, tree, noun, head, relation)) is None:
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
    tree.heads[noun], tree.relations[noun] = head, relation
    for word, graph in edges.items():
        block.words[word][DEPS] = graph
    for word in {noun, *edges}:
        block.rewrite(word)
    return True
