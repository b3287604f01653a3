"""From what a network says of each word to a parse. A long sentence is read in windows."""

from collections.abc import Mapping, Sequence
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from ppattach.parsing.parser import Parser
from ppattach.records.batch import Batch
from ppattach.records.parse import OPTIONS, ROOT, Parse
from ppattach.text.runons import cuts
from ppattach.trees.decoding import best_trees

WINDOW = 128  # a power of two; a longer sentence is read in parts, so that cost stays linear


class Guesses:
    """Collects a network's output for a batch. Heads are places in a word's own window."""

    def __init__(self, batch: Batch, labels: Mapping[str, Sequence[str]]) -> None:
        self._batch, self._names = batch, labels
        ends = [
            extent.start + cut
            for sentence, extent in zip(batch.sentences, batch.extents, strict=True)
            for cut in _window_ends(sentence.forms)
        ]
        self.firsts = np.array([0, *ends][:-1], np.int64)  # each window's first word
        self.sizes = np.array(ends, np.int64) - self.firsts
        self._labels = np.zeros((len(batch), len(labels)), np.int64)
        self._options = np.full((len(batch), OPTIONS), ROOT)
        self._chances = np.zeros((len(batch), OPTIONS), np.float32)
        self._root_chances = np.zeros(len(batch), np.float32)

    def add(
        self, words: NDArray[np.int64], chances: NDArray[np.float32], labels: NDArray[np.int64]
    ) -> None:
        """For windows of one size, as [window, word]. A word that is its own head is the root."""
        kept = slice(words.shape[1])
        self._labels[words] = labels
        self._options[words, kept], self._chances[words, kept] = _likeliest(chances)
        self._root_chances[words] = chances.diagonal(axis1=1, axis2=2)

    def parse(self, parser: Parser, model: str) -> Parse:
        batch, options, shifts = self._batch, self._options, self.firsts.repeat(self.sizes)
        columns = {
            column: np.array(names, object)[labels].tolist()
            for (column, names), labels in zip(self._names.items(), self._labels.T, strict=True)
        }
        heads, relations = self._trees(shifts, columns["relations"])
        is_root = (options == (np.arange(len(batch)) - shifts)[:, None]) | (options == ROOT)
        return Parse(
            **parser.columns(batch, columns),
            heads=heads,
            relations=relations,
            batch=batch,
            options=np.where(is_root, ROOT, options + shifts[:, None]),
            chances=self._chances,
            models=[model] * len(batch.sentences),
        )

    def _trees(self, shifts: NDArray[np.int64], labels: list[str]) -> tuple[list[int], list[str]]:
        if not labels:
            return [], []
        found = best_trees(self._options, self._chances, self._root_chances, self.sizes) + shifts
        roots = iter((found == np.arange(len(found))).nonzero()[0].tolist())
        heads, relations = found.tolist(), ["dep" if name == "root" else name for name in labels]
        extents, root, end = iter(self._batch.extents), ROOT, 0
        for word in roots:
            if word < end:  # the root of a later window
                heads[word], relations[word] = root, "parataxis"
                continue
            heads[word], relations[word], root = ROOT, "root", word
            end = next(extent.stop for extent in extents if word in extent)
        return heads, relations


def _window_ends(forms: list[str]) -> list[int]:
    if len(forms) <= WINDOW:
        return [len(forms)] if forms else []
    return [end for _, end in pairwise(cuts(forms))]


def _likeliest(chances: NDArray[np.float32]) -> tuple[NDArray[np.int32], NDArray[np.float32]]:
    """Each word's best heads and their chances.

    A head rides in the last bits of its chance, as a sort is far quicker than an argsort.
    """
    marked = chances.view(np.int32) & -WINDOW | np.arange(chances.shape[2], dtype=np.int32)
    marked.sort()
    best = marked[:, :, : -OPTIONS - 1 : -1]
    return best & WINDOW - 1, (best & -WINDOW).view(np.float32)
