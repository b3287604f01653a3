"""Reads what a user gives: their text, and the sentences that they have checked."""

import logging
from collections.abc import Iterator
from functools import partial
from itertools import chain
from operator import itemgetter
from pathlib import Path

from ppattach.errors import PpattachError
from ppattach.io.documents import find_files, whole_documents
from ppattach.packs.profile import Profile
from ppattach.records.sentence import Sentence
from ppattach.streams import equal_shares
from ppattach.text.documents import sentences_of
from ppattach.text.reader import Reader
from ppattach.train.examples import UNKNOWN, Example
from ppattach.train.fast.settings import FastRecipe
from ppattach.train.own.request import Request
from ppattach.train.sources.reading import Material, Places, read_sources

logger = logging.getLogger(__name__)
_TUNE_EVERY = 10
_FEWEST_TO_SPLIT = 50  # of fewer sentences, a tenth says nothing, and all are wanted for learning


def read_text(request: Request, profile: Profile) -> list[str]:
    """The sentences. Past the limit each file gives an equal share, from its start."""
    files = sorted(find_files(request.texts, request.reading), key=lambda f: f.stat().st_size)
    read, limit = partial(_sentences, request, Reader(profile)), request.words_to_read
    found = list(chain.from_iterable(equal_shares(files, read, itemgetter(1), limit)))
    if sum(words for _, words in found) >= limit:
        logger.info("text: only %s words of it are read", f"{limit:,}")
    return [text for text, _ in found]


def _sentences(request: Request, reader: Reader, file: Path) -> Iterator[tuple[str, int]]:
    """Each as its text and its size, which take far less memory than its words."""
    for sentence in sentences_of(whole_documents([file], request.reading), reader, request.layout):
        yield _on_one_line(sentence), len(sentence)


def _on_one_line(words: Sentence | Example) -> str:
    """From its words, in which those that a line break had cut are whole."""
    gaps = (start != end for start, end in zip(words.starts, [0, *words.ends], strict=False))
    return "".join(" " * gap + form for gap, form in zip(gaps, words.forms, strict=True)).strip()


def read_checked(recipe: FastRecipe, places: Places) -> Material:
    material, whole = Material(), read_sources(recipe.sources, places, recipe.learning.max_words)
    for name, examples in whole.training.items():
        if not any(e.phrases.any() or (e.pins != UNKNOWN).any() for e in examples):
            raise PpattachError(
                f"no phrase has a head in the {name}; use the relations of Universal Dependencies, "
                "in which a preposition is the 'case' of an 'obl' or an 'nmod'"
            )
        _drop_blank_columns(examples)
        every = _TUNE_EVERY if len(examples) >= _FEWEST_TO_SPLIT else len(examples) + 1
        material = material.with_source(name, examples, every)
    return material


def _drop_blank_columns(examples: list[Example]) -> None:
    """A file with no features does not say that its words have none."""
    filled = {kind for e in examples for kind, values in e.labels.items() if any(values)}
    for example in examples:
        example.labels = {k: values for k, values in example.labels.items() if k in filled}


def text_of(material: Material) -> list[str]:
    return list(map(_on_one_line, chain(*material.training.values())))
