"""New sentences from old ones: some words give way to words that are used like them.

The corpora hold little of the treebanks' kind of text, and this makes more of it.
"""

import random
from functools import cache

import numpy as np

from ppattach.packs.lexicon import dequantised
from ppattach.packs.vocabulary import UNKNOWN, spelling
from ppattach.records.sentence import Sentence
from training.algebra import unit
from training.vectors import load_vectors

CHOICES = 24
FUNCTION_WORDS, KNOWN_WORDS = 120, 40_000  # only the words between these ranks are changed
RATES = (0.3, 0.8)  # each variant changes a share of them between these


class Varier:
    def __init__(self, code: str, rng: random.Random) -> None:
        self._rng, (self._vocabulary, levels) = rng, load_vectors(code)
        words = self._vocabulary.words[:KNOWN_WORDS]
        self._vectors = unit(dequantised(levels[:KNOWN_WORDS]))
        self._endings = [np.unique([w[-n:] for w in words], return_inverse=True)[1] for n in (1, 2)]
        self._merit = np.where(
            [w.isalpha() for w in words], -0.02 * np.log1p(range(len(words))), -9
        )
        self._closest = cache(self._find_closest)

    def variant(self, sentence: Sentence) -> str:
        rate, parts, done = self._rng.uniform(*RATES), [], 0
        for form, start, end in zip(sentence.forms, sentence.starts, sentence.ends, strict=True):
            word = self._substitute(form) if self._rng.random() < rate else form
            parts += [sentence.text[done:start], word]
            done = end
        return "".join(parts)

    def _substitute(self, form: str) -> str:
        row = self._vocabulary.rows.get(spelling(form), UNKNOWN)
        if not (FUNCTION_WORDS < row < KNOWN_WORDS and form.isalpha()):
            return form
        word = self._vocabulary.words[self._closest(row)[int(CHOICES * self._rng.random() ** 1.5)]]
        return word.upper() if form.isupper() else word.capitalize() if form[0].isupper() else word

    def _find_closest(self, row: int) -> np.ndarray:
        """Common words are liked, and so is the same ending, which keeps agreement."""
        merit = self._vectors @ self._vectors[row] + self._merit
        for endings, worth in zip(self._endings, (0.08, 0.06), strict=True):
            merit += worth * (endings == endings[row])
        merit[row] = -9
        return np.argsort(-merit)[:CHOICES]
