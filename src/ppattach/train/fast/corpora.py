"""The raw text and the dictionary that a fast pack is built from."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property
from hashlib import sha256
from pathlib import Path

from ppattach.io.files import read_lines
from ppattach.normalise import fold
from ppattach.train.fast.settings import FastRecipe, Text
from ppattach.train.sources.reading import Places, matching

Texts = list[list[str]]  # the paragraphs of each corpus


def read_texts(text: Text, data: Path) -> Texts:
    return [list(_paragraphs(file, text)) for file in matching(data, text.files)]


def _paragraphs(file: Path, text: Text) -> Iterator[str]:
    respellings = text.respellings
    old_word = re.compile(rf"\b(?:{'|'.join(map(re.escape, respellings))})\b")
    for line in map(str.strip, read_lines(file)):
        if line and not (text.left_out and text.left_out.search(line)):
            yield old_word.sub(lambda word: respellings[word[0]], line) if respellings else line


class Corpora:
    def __init__(self, texts: Texts, recipe: FastRecipe, places: Places) -> None:
        self.texts, self._recipe, self._places = texts, recipe, places

    @cached_property
    def inputs(self) -> list[object]:
        """What stands for the text among a stage's inputs."""
        hashes = [sha256("\n".join(text).encode()).hexdigest() for text in self.texts]
        return [hashes, self._places.fingerprint(self._recipe.language)]

    @cached_property
    def dictionary_inputs(self) -> list[object]:
        found = self._recipe.dictionary
        return [found, self._places.hashes(self._places.data, [found.file])] if found else []

    def lemmas(self) -> dict[str, set[str]]:
        """The dictionary's words of this language, by their tags."""
        lemmas: dict[str, set[str]] = defaultdict(set)
        if found := self._recipe.dictionary:
            for line in read_lines(self._places.data / found.file):
                match line.rstrip("\r\n").split("\t"):
                    case [own, tag, english, *_]:
                        lemmas[tag].add(fold(own if found.side == "own" else english))
        return lemmas
