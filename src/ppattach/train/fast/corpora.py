"""The raw text and the dictionary that a fast pack is built from."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property
from pathlib import Path

from ppattach.io.files import read_lines
from ppattach.normalise import fold
from ppattach.train.fast.settings import FastRecipe
from ppattach.train.sources.reading import Places, matching


class Corpora:
    def __init__(self, recipe: FastRecipe, places: Places) -> None:
        self.files = matching(places.data, recipe.text.files)
        self._recipe, self._places = recipe, places
        self._respellings = recipe.text.respellings
        self._old_word = re.compile(rf"\b(?:{'|'.join(map(re.escape, self._respellings))})\b")

    def paragraphs(self, file: Path) -> Iterator[str]:
        for line in map(str.strip, read_lines(file)):
            if line and self._respellings:
                yield self._old_word.sub(lambda word: self._respellings[word[0]], line)
            elif line:
                yield line

    @cached_property
    def inputs(self) -> list[object]:
        """What stands for the text among a stage's inputs."""
        places, recipe = self._places, self._recipe
        files = places.hashes(places.data, self.files)
        return [files, self._respellings, places.fingerprint(recipe.language)]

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
