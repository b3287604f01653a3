"""The pack's lists of similar words, and its translation weights."""

from collections import defaultdict

import numpy as np

from ppattach.evidence.dictionary import read_dictionary
from ppattach.evidence.relations.table import NOUN, PARSED, VERB
from ppattach.evidence.triples import ANY, Triples
from ppattach.parsing.fast import dequantised
from training.algebra import unit
from training.data import dictionary
from training.pack import pack_folder, seal, write_record
from training.vectors import load_vectors

NEIGHBOURS = 20
WORDS = {NOUN: 24_000, VERB: 5_000}
NEIGHBOUR_COUNT = 8  # a rarer word has too few counts to lend


def frequencies(code: str, word_class: str, words: list[str]) -> np.ndarray:
    table = Triples.load_packed(pack_folder(code) / "relations.npz")
    return table.lookup(PARSED, table.word_ids(words), table.link_ids([word_class]), ANY)


def build_similar(code: str) -> None:
    vocabulary, levels = load_vectors(code)
    entries = read_dictionary(dictionary("es" if code == "en" else code)).entries
    names, neighbours = [], []
    for word_class, size in WORDS.items():
        listed = (
            {e for found in entries[word_class].values() for e in found}
            if code == "en"
            else entries[word_class]
        )
        counts = frequencies(code, word_class, vocabulary.words)
        # Dictionary words come before names that are a little commoner.
        merit = counts + 0.0 + 20 * np.array([word in listed for word in vocabulary.words])
        merit[0] = 0
        rows = np.argsort(-merit, kind="stable")[: min(size, np.count_nonzero(merit > 2))]
        lenders = np.flatnonzero(counts[rows] >= NEIGHBOUR_COUNT)
        neighbours.append(len(names) + _closest(unit(dequantised(levels[rows])), lenders))
        names += [f"{word_class} {vocabulary.words[row]}" for row in rows]
    write_record(code, "similar.json.gz", names)
    np.save(pack_folder(code) / "similar.npy", np.concatenate(neighbours).astype(np.uint16))
    seal(code)


def _closest(vectors: np.ndarray, lenders: np.ndarray) -> np.ndarray:
    found = []
    for start in range(0, len(vectors), 1000):
        distances = -vectors[start : start + 1000] @ vectors[lenders].T
        distances[distances < -0.9999] = 1  # the word itself
        best = np.argpartition(distances, NEIGHBOURS, axis=1)[:, :NEIGHBOURS]
        found.append(
            lenders[np.take_along_axis(best, np.take_along_axis(distances, best, 1).argsort(1), 1)]
        )
    return np.concatenate(found)


def build_translations(code: str) -> None:
    """For the pack's words: each translation's share, by synsets and English frequency."""
    if code == "en":
        return
    vocabulary, entries = load_vectors(code)[0], read_dictionary(dictionary(code)).entries
    weights = defaultdict(dict)
    for word_class in (NOUN, VERB):
        english = sorted({word for found in entries[word_class].values() for word in found})
        counts = dict(zip(english, frequencies("en", word_class, english).tolist(), strict=True))
        for lemma, found in entries[word_class].items():
            merit = {
                word: synsets * counts[word] ** 0.25
                for word, synsets in found.items()
                if counts[word]
            }
            if merit and lemma in vocabulary.rows:
                weights[word_class][lemma] = {
                    word: round(value / sum(merit.values()), 2) for word, value in merit.items()
                }
    write_record(code, "translations.json.gz", weights)
    seal(code)
