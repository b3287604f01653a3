"""Runs a pack's network: tags, a labelled tree, and the likeliest heads of every word."""

import os
from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ppattach.analysis.features import UNKNOWN, Vocabulary
from ppattach.analysis.labels import LABELS
from ppattach.analysis.trees import best_tree
from ppattach.languages.pack import Pack
from ppattach.sentence import OPTIONS, ROOT, Sentence

VECTOR_STEP = 0.36  # between the 16 levels of a stored value, in standard deviations
WINDOW = 128  # a longer sentence is read in parts, so that cost stays linear
_BUCKET = 8  # windows are padded to a multiple of this, to be decoded together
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


class _Window(NamedTuple):
    first: int  # in the batch's run of words
    size: int
    shift: int  # where it starts in its sentence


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
        inputs, first = self._inputs(forms), 0
        labels = np.zeros((len(forms), len(LABELS)), np.int64)
        heads = np.zeros(len(forms), np.int64)
        options = np.zeros((len(forms), OPTIONS), np.int64)
        chances = np.zeros((len(forms), OPTIONS), np.float32)
        for width, windows in _buckets(sentences).items():
            table = self._head_chances(inputs, labels, windows, width)
            words, heads_found, ranked, chances_found = _decode(table, windows)
            heads[words], options[words], chances[words] = heads_found, ranked, chances_found
        columns = [names[labels[:, kind]].tolist() for kind, names in enumerate(_NAMES)]
        for sentence in sentences:
            part = slice(first, first := first + len(sentence))
            sentence.options, sentence.chances = options[part], chances[part]
            _fill(sentence, heads[part].tolist(), [column[part] for column in columns])

    def _inputs(self, forms: list[str]) -> NDArray[np.float32]:
        places = {form: place for place, form in enumerate(dict.fromkeys(forms))}
        rows = np.array([self._features(form) for form in places])
        learnt = self._embeddings[rows[:, 1:]].sum(1, dtype=np.float32)
        table = np.hstack([self._fixed(rows[:, 0]), learnt * self._settings["embedding_step"]])
        return table[[places[form] for form in forms]]

    def _head_chances(
        self,
        inputs: NDArray[np.float32],
        labels: NDArray[np.int64],
        windows: list[_Window],
        width: int,
    ) -> NDArray[np.float32]:
        """[window, word, head] probabilities. The labels are written into `labels`."""
        scores = np.full((len(windows), width, width), -50, np.float32)
        for index, (first, size, _) in enumerate(windows):
            # One at a time: int8 scales are taken from the input, and would differ with company.
            arcs, found = self._session.run(None, {"words": inputs[None, first : first + size]})
            scores[index, :size, :size], labels[first : first + size] = arcs[0], found[0]
        return np.exp(scores)


def _buckets(sentences: Sequence[Sentence]) -> dict[int, list[_Window]]:
    buckets, first = defaultdict(list), 0
    for sentence in sentences:
        for start, end in pairwise(_cuts(sentence.forms)):
            width = -(-(end - start) // _BUCKET) * _BUCKET
            buckets[width].append(_Window(first + start, end - start, start))
        first += len(sentence)
    return buckets


def _cuts(forms: list[str]) -> list[int]:
    """Where windows start and end: after punctuation, if there is any near the limit."""
    cuts = [0]
    while len(forms) - cuts[-1] > WINDOW:
        places = range(cuts[-1] + WINDOW, cuts[-1] + WINDOW // 2, -1)
        cuts.append(max(places, key=lambda cut: (forms[cut - 1] in ".;:!?", forms[cut - 1] == ",")))
    return [*cuts, len(forms)] if forms else []


def _decode(table: NDArray[np.float32], windows: list[_Window]) -> tuple[NDArray[Any], ...]:
    """The places of the real words, with their heads, ranked options and chances."""
    firsts, sizes, shifts = np.array(windows).T[:, :, None]
    places = np.arange(table.shape[1])
    real = places < sizes
    ranked = np.argsort(-table, axis=2)[:, :, :OPTIONS]
    chances = np.take_along_axis(table, ranked, 2) * (ranked < sizes[:, :, None])
    heads = best_tree(table, sizes[:, 0])
    heads = np.where(heads == places, ROOT, heads + shifts)
    ranked = np.where(ranked == places[:, None], ROOT, ranked + shifts[:, :, None])
    return (firsts + places)[real], heads[real], ranked[real], chances[real]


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
