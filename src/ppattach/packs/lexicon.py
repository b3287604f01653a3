"""What a fast pack knows of single words: their vectors and the rules for their lemmas."""

from functools import lru_cache
from itertools import chain

import numpy as np
from numpy.typing import NDArray

from ppattach.packs.pack import Pack
from ppattach.packs.vocabulary import OWN_ROWS, Vocabulary

VECTOR_STEP = 0.36  # between the 16 levels of a stored value, in standard deviations

Endings = dict[str, tuple[int, str]]  # for one tag: how many letters to cut, and what to add


def unpacked(vectors: NDArray[np.uint8]) -> NDArray[np.float32]:
    levels = np.concatenate([vectors >> 4, vectors & 15], 1)  # each byte holds two values
    return (levels.astype(np.float32) - np.float32(7.5)) * np.float32(VECTOR_STEP)


class Lexicon:
    def __init__(self, pack: Pack, spellings: dict[str, str]) -> None:
        self.vocabulary = Vocabulary(pack.record("words.json.gz"))
        self.endings: dict[str, Endings] = pack.record("lemmas.json.gz")
        self._features = lru_cache(100_000)(self._features_of)
        # The network has seen too little of "pal" or "thru", so it reads the usual preposition.
        self._stand_ins = {
            short: long.split()[0]
            for short, long in spellings.items()
            if self.vocabulary.rows.get(short, OWN_ROWS) >= OWN_ROWS
        }
        self._vectors = pack.array("vectors.npy")
        self._embeddings = pack.array("embeddings.npy")
        self._embedding_step: float = pack.record("network.json")["embedding_step"]

    def _features_of(self, form: str) -> tuple[int, ...]:
        return self.vocabulary.features(self._stand_ins.get(form.replace("’", "'"), form))

    def inputs(self, forms: list[str]) -> NDArray[np.float32]:
        """For each form, its fixed vector and then the sum of its learnt embeddings."""
        rows = np.fromiter(chain.from_iterable(map(self._features, forms)), np.int64)
        rows = rows.reshape(len(forms), -1)
        fixed = unpacked(self._vectors[rows[:, 0]])
        learnt = self._embeddings[rows[:, 1:].T].sum(0, dtype=np.int16)
        return np.concatenate([fixed, learnt * np.float32(self._embedding_step)], 1)
