"""The pack's translation weights."""

from collections import defaultdict

import numpy as np

from ppattach.evidence.dictionary import read_dictionary
from ppattach.evidence.relations.table import NOUN, PARSED, VERB
from ppattach.evidence.triples import ANY, Triples
from training.data import dictionary
from training.pack import pack_folder, seal, write_record
from training.vectors import load_vectors


def frequencies(code: str, word_class: str, words: list[str]) -> np.ndarray:
    table = Triples.load_packed(pack_folder(code) / "relations.npz")
    return table.lookup(PARSED, table.word_ids(words), table.link_ids([word_class]), ANY)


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
