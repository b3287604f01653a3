"""Counts one piece of a corpus."""

from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache
from itertools import count
from pathlib import Path
from typing import NamedTuple

import numpy as np

from ppattach.errors import PpattachError
from ppattach.evidence.index import PHRASES, RELATIONS
from ppattach.evidence.phrases.shard import END, word_hashes
from ppattach.evidence.phrases.short import count_phrases
from ppattach.evidence.relations.table import CLASSES
from ppattach.indexing.relations import count_relations
from ppattach.indexing.report import Report
from ppattach.io.documents import Item
from ppattach.io.reading import BadDocument
from ppattach.io.treebanks import Annotated
from ppattach.packs.profile import load_profile
from ppattach.records.sentence import Sentence
from ppattach.text.blocks import Layout
from ppattach.text.counted import CountedWords, WordLists
from ppattach.text.reader import Reader
from ppattach.text.tokens import is_word


class Recipe(NamedTuple):
    language: str  # a code, or the path of a profile
    version: str  # changes with the release, the profile and the model
    markers: list[str] | None  # those to count relations for; None: no relations
    middles: list[str] | None  # what short phrases to count; None: keep the text instead
    counted: WordLists
    layout: Layout | None  # None: each document is one sentence already


@lru_cache(4)
def _reader(language: str, version: str) -> Reader:
    """A cluster's worker outlives a build, so `version` is part of the key."""
    return Reader(load_profile(language))


def write_piece(folder: Path, items: list[Item], recipe: Recipe) -> None:
    reader, report = _reader(recipe.language, recipe.version), Report()
    sentences = list(_sentences(items, reader, recipe.layout, report))
    texts = list(map(_text_of, sentences))
    if recipe.markers is not None:
        words = (reader.tokeniser.sentence(s) if isinstance(s, str) else s for s in sentences)
        uncounted = reader.profile.markers - set(recipe.markers)
        links = {f"{kind} {marker}" for kind in CLASSES for marker in uncounted}
        relations = count_relations(words, recipe.language, recipe.version)
        relations.without(links).save(folder / RELATIONS)
    counted = CountedWords(reader.profile, recipe.counted)
    ids = defaultdict(count(END + 1).__next__, {"": END})
    tokens = np.fromiter((ids[word] for text in texts for word in (*counted(text), "")), np.uint32)
    if recipe.middles is None:
        lines = [text.encode() for text in texts]
        text, sizes = (
            np.frombuffer(b"".join(lines), np.uint8),
            np.array([len(line) for line in lines], np.int64),
        )
        np.savez(
            folder / "piece.npz",
            hashes=word_hashes(list(ids)),
            tokens=tokens,
            text=text,
            sizes=sizes,
        )
    else:
        count_phrases(list(ids), tokens.astype(np.int64), recipe.middles).save(folder / PHRASES)
    report.words, report.sentences = (
        int(np.array([is_word(word) for word in ids])[tokens].sum()),
        len(texts),
    )
    report.save(folder)


def _text_of(sentence: str | Sentence) -> str:
    return sentence if isinstance(sentence, str) else sentence.text


def _sentences(
    items: list[Item], reader: Reader, layout: Layout | None, report: Report
) -> Iterator[str | Sentence]:
    """The text of each sentence; from CoNLL-U, the sentence with all that the file has."""
    for item in items:
        if isinstance(item, BadDocument):
            report.skip(item.message)
        elif isinstance(item, Annotated):
            yield from _annotated(item, report)
        elif layout is None:
            yield item.text
        else:
            yield from (item.text[start:end] for start, end in reader.spans(item.text, layout))


def _annotated(item: Annotated, report: Report) -> Iterator[Sentence]:
    try:
        block = item.block()
        if block.words:
            yield block.parsed_sentence() if block.has_tree() else block.sentence()
    except PpattachError as error:
        report.skip(str(error))
