"""Counts one piece of a corpus."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import chain
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ppattach.errors import PpattachError
from ppattach.evidence.index import PHRASES, RELATIONS
from ppattach.evidence.phrases.shard import word_hashes
from ppattach.evidence.phrases.short import count_phrases
from ppattach.evidence.relations.table import CLASSES
from ppattach.evidence.triples import Triples
from ppattach.indexing.relations import count_relations
from ppattach.indexing.report import Report
from ppattach.io.documents import Item
from ppattach.io.reading import BadDocument
from ppattach.io.treebanks import Annotated
from ppattach.packs.profile import load_profile
from ppattach.records.sentence import Sentence
from ppattach.streams import distinct
from ppattach.text.blocks import Layout
from ppattach.text.counted import CountedWords, WordLists
from ppattach.text.reader import Reader
from ppattach.text.tokens import is_word


class Recipe(NamedTuple):
    language: str  # a code, or the path of a profile
    model: str  # a name, or the path of a pack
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
    if recipe.markers is not None:
        _relations(sentences, reader, recipe).save(folder / RELATIONS)
    texts = list(map(_text_of, sentences))
    words, tokens = _numbered(texts, CountedWords(reader.profile, recipe.counted))
    if recipe.middles is None:
        _save_text(folder, texts, words, tokens)
    else:
        count_phrases(words, tokens.astype(np.int64), recipe.middles).save(folder / PHRASES)
    report.words = int(np.array([is_word(word) for word in words])[tokens].sum())
    report.sentences = len(texts)
    report.save(folder)


def _relations(sentences: list[str | Sentence], reader: Reader, recipe: Recipe) -> Triples:
    tokenised = (reader.tokeniser.sentence(s) if isinstance(s, str) else s for s in sentences)
    uncounted = reader.profile.markers - set(recipe.markers or ())
    links = {f"{kind} {marker}" for kind in CLASSES for marker in uncounted}
    return count_relations(tokenised, recipe.language, recipe.model, recipe.version).without(links)


def _numbered(texts: list[str], counted: CountedWords) -> tuple[list[str], NDArray[np.uint32]]:
    """The different words, and each word's place among them. "" is first, and ends a sentence.

    Each different chunk is cut into words only once, which saves a quarter of the time.
    """
    ended = ([*counted.chunks(text), ""] for text in texts)
    chunks, places = distinct(chain([""], chain.from_iterable(ended)))
    cuts = [[""], *map(counted.cut, chunks[1:])]
    words, ids = distinct(chain.from_iterable(cuts))
    lengths, order = np.array([len(cut) for cut in cuts]), np.array(places, np.int64)[1:]
    sizes = lengths[order]
    # How far each chunk's words lie from their place in the text, in the list of all cuts.
    shifts = lengths.cumsum()[order] - sizes.cumsum()
    return words, np.array(ids, np.uint32)[np.repeat(shifts, sizes) + np.arange(sizes.sum())]


def _save_text(
    folder: Path, texts: list[str], words: list[str], tokens: NDArray[np.uint32]
) -> None:
    lines = [text.encode() for text in texts]
    np.savez(
        folder / "piece.npz",
        hashes=word_hashes(words),
        tokens=tokens,
        text=np.frombuffer(b"".join(lines), np.uint8),
        sizes=np.array([len(line) for line in lines], np.int64),
    )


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
