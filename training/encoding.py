"""Runs the encoder once over the gold and the raw sentences, and keeps the vectors on disk."""

import logging
from pathlib import Path

import numpy as np

from ppattach.packs.profile import load_profile
from ppattach.records.sentence import Sentence
from ppattach.streams import batched
from ppattach.text.tokens import Tokeniser
from training.data import RECIPES, work_folder
from training.encoder import Encoder
from training.prose import marked_prose
from training.sampling import doubtful_sample, sample, varied_sample
from training.treebanks import teacher_sets

CHUNK = 1000  # sentences in a file, so that a stopped run loses little


def raw_sets(code: str) -> dict[str, list[Sentence]]:
    return _chunks(code, "raw", sample(code))


def doubtful_sets(code: str) -> dict[str, list[Sentence]]:
    return _chunks(code, "doubtful", doubtful_sample(code) + varied_sample(code))


def _chunks(code: str, name: str, texts: list[str]) -> dict[str, list[Sentence]]:
    sentences = map(Tokeniser(load_profile(code)).sentence, texts)
    return {
        f"{name}-{n:03}": chunk for n, chunk in enumerate(batched(sentences, lambda _: 1, CHUNK))
    }


def encoded(code: str, name: str) -> Path:
    return work_folder(code) / f"{name}.context.npy"


def encode_gold(code: str) -> None:
    prose = {name: [s for s, _ in found] for name, found in marked_prose(code).items()}
    _encode(code, teacher_sets(code) | prose)


def encode_raw(code: str) -> None:
    _encode(code, raw_sets(code))


def encode_doubtful(code: str) -> None:
    _encode(code, doubtful_sets(code))


def _encode(code: str, sets: dict[str, list[Sentence]]) -> None:
    encoder = Encoder(*RECIPES[code].encoder)
    encoder.quantise(teacher_sets(code)["tune"][:60])
    for name, sentences in sets.items():
        if not encoded(code, name).exists():
            draft = work_folder(code) / f"{name}.draft.npy"
            np.save(draft, encoder.encode(sentences))
            draft.replace(encoded(code, name))
            logging.info("%s %s: encoded %d words", code, name, sum(map(len, sentences)))
