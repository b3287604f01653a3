"""Runs a pack's network: tags, a labelled tree, and the likeliest heads of every word."""

import os
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ppattach.packs.pack import Pack
from ppattach.parsing.features import UNKNOWN, Vocabulary
from ppattach.parsing.labels import LABELS
from ppattach.records.sentence import OPTIONS, ROOT, Sentence
from ppattach.streams import distinct
from ppattach.trees.decoding import best_trees

VECTOR_STEP = 0.36  # between the 16 levels of a stored value, in standard deviations
WINDOW = 128  # a power of two; a longer sentence is read in parts, so that cost stays linear
_GROUP = 16  # windows in one run of the network; more would leave the processor's cache
_NAMES = [np.array(values, object) for values in LABELS.values()]


def dequantised(levels: NDArray[np.uint8]) -> NDArray[np.float32]:
    return (levels.astype(np.float32) - np.float32(7.5)) * np.float32(VECTOR_STEP)


def start_session(model: bytes) -> Any:
    # onnxruntime reports usage unless this is set before it is first imported.
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"
    import onnxruntime

    onnxruntime.disable_telemetry_events()
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = options.inter_op_num_threads = 1
    options.enable_mem_pattern = False  # it would keep a plan for every sentence length
    return onnxruntime.InferenceSession(model, options, providers=["CPUExecutionProvider"])


class _Guesses(NamedTuple):
    """For each word of a batch. Heads are places in the word's window; its own is the root."""

    labels: NDArray[np.int64]
    options: NDArray[np.int64]
    chances: NDArray[np.float32]
    root_chances: NDArray[np.float32]


class Network:
    def __init__(self, pack: Pack) -> None:
        self.vocabulary = Vocabulary(pack.record("words.json.gz"))
        self._features = lru_cache(100_000)(self.vocabulary.features)
        self._vectors = pack.array("vectors.npy")
        self._embeddings = pack.array("embeddings.npy")
        self._settings = pack.record("network.json")
        self._session = start_session(pack.path("network.onnx").read_bytes())

    def meanings(self, words: list[str]) -> NDArray[np.float32]:
        """Vectors of length 1, or of 0 for an unknown word."""
        rows = np.array([self._features(word)[0] for word in words], np.int64)
        vectors = self._fixed(rows)
        scaled: NDArray[np.float32] = (
            vectors / np.linalg.norm(vectors, axis=1)[:, None] * (rows[:, None] != UNKNOWN)
        )
        return scaled

    def _fixed(self, rows: NDArray[np.int64]) -> NDArray[np.float32]:
        """The fixed vectors of vocabulary rows. Each byte holds two values."""
        packed = self._vectors[rows]
        return dequantised(np.concatenate([packed >> 4, packed & 15], axis=-1))

    def annotate(self, sentences: Sequence[Sentence]) -> None:
        """Give each sentence a tree, and whichever tags and features it lacks."""
        forms = [form for sentence in sentences for form in sentence.forms]
        if not forms:
            return
        windows = [cut for sentence in sentences for cut in pairwise(_cuts(sentence.forms))]
        shifts, ends = np.array(windows).T
        sizes = ends - shifts
        labels, options, chances, root_chances = self._guess(forms, sizes)
        heads = best_trees(options, chances, root_chances, sizes)
        places = np.arange(len(forms)) - np.repeat(np.cumsum(sizes) - sizes, sizes)
        shifts = np.repeat(shifts, sizes)
        heads = np.where(heads == places, ROOT, heads + shifts).tolist()
        is_root = (options == places[:, None]) | (options == ROOT)
        options = np.where(is_root, ROOT, options + shifts[:, None])
        columns, first = [names[labels[:, kind]].tolist() for kind, names in enumerate(_NAMES)], 0
        for sentence in sentences:
            part = slice(first, first := first + len(sentence))
            sentence.options, sentence.chances = options[part], chances[part]
            _fill(sentence, heads[part], [column[part] for column in columns])

    def _guess(self, forms: list[str], sizes: NDArray[np.int64]) -> _Guesses:
        table, rows = self._inputs(forms)
        found = _Guesses(
            np.zeros((len(forms), len(LABELS)), np.int64),
            np.full((len(forms), OPTIONS), ROOT),
            np.zeros((len(forms), OPTIONS), np.float32),
            np.zeros(len(forms), np.float32),
        )
        for words in _groups(sizes):
            chances, found.labels[words] = self._session.run(None, {"words": table[rows[words]]})
            kept = slice(words.shape[1])
            found.options[words, kept], found.chances[words, kept] = _likeliest(chances)
            found.root_chances[words] = chances.diagonal(axis1=1, axis2=2)
        return found

    def _inputs(self, forms: list[str]) -> tuple[NDArray[np.float32], NDArray[np.int64]]:
        """An input for each different form, and each word's row among them."""
        different, places = distinct(forms)
        rows = np.array([self._features(form) for form in different])
        learnt = self._embeddings[rows[:, 1:]].sum(1, dtype=np.int16).astype(np.float32)
        table = np.hstack([self._fixed(rows[:, 0]), learnt * self._settings["embedding_step"]])
        return table, np.array(places, np.int64)


def _groups(sizes: NDArray[np.int64]) -> Iterator[NDArray[np.int64]]:
    """The places of words, as [window, word]. With no padding, company changes no result."""
    firsts = np.cumsum(sizes) - sizes
    for size in set(sizes.tolist()):
        words = firsts[sizes == size, None] + np.arange(size)
        for start in range(0, len(words), _GROUP):
            yield words[start : start + _GROUP]


def _likeliest(chances: NDArray[np.float32]) -> tuple[NDArray[np.int32], NDArray[np.float32]]:
    """Each word's best heads and their chances.

    A head rides in the last bits of its chance, as a sort is far quicker than an argsort.
    """
    marked = chances.view(np.int32) & -WINDOW | np.arange(chances.shape[2], dtype=np.int32)
    marked.sort()
    best = marked[:, :, : -OPTIONS - 1 : -1]
    return best & WINDOW - 1, (best & -WINDOW).view(np.float32)


def _cuts(forms: list[str]) -> list[int]:
    """Where windows start and end: after punctuation, if there is any near the limit."""
    cuts = [0]
    while len(forms) - cuts[-1] > WINDOW:
        places = range(cuts[-1] + WINDOW, cuts[-1] + WINDOW // 2, -1)
        cuts.append(max(places, key=lambda cut: (forms[cut - 1] in ".;:!?", forms[cut - 1] == ",")))
    return [*cuts, len(forms)] if forms else []


def _fill(sentence: Sentence, heads: list[int], columns: list[list[str]]) -> None:
    tags, genders, numbers, cases, relations = columns
    if "_" in sentence.tags:
        sentence.tags = [
            tag if given == "_" else given for given, tag in zip(sentence.tags, tags, strict=True)
        ]
    sentence.tags = sentence.tags or tags
    sentence.genders = sentence.genders or genders
    sentence.numbers = sentence.numbers or numbers
    sentence.cases = sentence.cases or cases
    sentence.heads = heads
    sentence.relations = ["dep" if relation == "root" else relation for relation in relations]
    if heads:
        root = heads.index(ROOT)
        sentence.relations[root] = "root"
        for word in range(root + 1, len(heads)) if len(heads) > WINDOW else ():
            if heads[word] == ROOT:  # the root of a later window
                heads[word], sentence.relations[word] = root, "parataxis"
