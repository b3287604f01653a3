"""From our words to the pieces that a pretrained encoder reads. Training and parsing share it."""

import unicodedata
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from tokenizers import Tokenizer

MAX_PIECES = 510  # the encoders have no positions past this
_MAX_LETTERS = 40  # of one word, so that an address cannot use up the pieces


class Pieces(NamedTuple):
    ids: NDArray[np.int64]
    pooling: NDArray[np.float32]  # [word, piece]: averages the pieces that overlap each word


class PieceReader:
    def __init__(self, path: Path) -> None:
        self._tokenizer = Tokenizer.from_file(str(path))
        self._tokenizer.no_padding()
        self._tokenizer.enable_truncation(MAX_PIECES)
        self._tokenizer.encode_special_tokens = True  # "<mask>" in a text is text

    def __call__(self, forms: Sequence[str], starts: Sequence[int], ends: Sequence[int]) -> Pieces:
        text, words = respelt(forms, starts, ends)
        encoding = self._tokenizer.encode(text)
        pieces = np.array(encoding.offsets)
        overlap = (pieces[:, 0] < words[:, 1:]) & (pieces[:, 1] > words[:, :1])
        pooling = overlap / np.maximum(overlap.sum(1, keepdims=True), 1)
        return Pieces(np.array(encoding.ids, np.int64), pooling.astype(np.float32))


def respelt(
    forms: Sequence[str], starts: Sequence[int], ends: Sequence[int]
) -> tuple[str, NDArray[np.int64]]:
    """The words as a clean text would have them, and their spans in it.

    Line breaks, decomposed accents and soft hyphens would all change the encoder's pieces.
    """
    text, spans = "", []
    for word, form in enumerate(forms):
        if word and starts[word] != ends[word - 1]:
            text += " "
        start = len(text)
        text += unicodedata.normalize("NFC", form.replace("\xad", ""))[:_MAX_LETTERS]
        spans.append((start, len(text)))
    return text.encode(errors="replace").decode(), np.array(spans, np.int64)
