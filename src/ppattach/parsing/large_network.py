"""Runs a part of the large model: our graph and adapters, on the encoder's own weights."""

import zlib
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from safetensors import SafetensorError, safe_open

from ppattach.errors import PpattachError
from ppattach.packs.encoder import TOKENIZER, WEIGHTS
from ppattach.packs.large import BLOCK, DOWN, UP, Borrowed, LargePack
from ppattach.packs.tensors import LEVELS, STEPS, quantised
from ppattach.parsing.pieces import PieceReader
from ppattach.parsing.runtime import start_session

Tensors = dict[str, NDArray[Any]]


class LargeNetwork:
    def __init__(self, pack: LargePack, folder: Path) -> None:
        """`folder` holds the encoder's files."""
        borrowed = pack.borrowed()
        try:
            self._file = safe_open(folder / WEIGHTS, "numpy")
            self._embeddings = self._file.get_slice(borrowed.embeddings)
            weights, checksum = self._merged(pack.tensors(), borrowed)
        except (SafetensorError, ValueError):
            raise _wrong_encoder(pack, folder) from None
        if checksum != borrowed.checksum:
            raise _wrong_encoder(pack, folder)
        self._session = start_session(pack.graph(), weights)
        del weights  # before the tokenizer, which is big too
        self._pieces = PieceReader(folder / TOKENIZER)

    def __call__(
        self, forms: Sequence[str], starts: Sequence[int], ends: Sequence[int]
    ) -> tuple[NDArray[np.float32], NDArray[np.int64]]:
        """The chances of heads as [1, word, head], and the labels as [1, word, kind].

        One sentence keeps a processor busy, so none needs a batch that could sway its answer.
        """
        ids, pooling = self._pieces(forms, starts, ends)
        # The table of pieces is most of the encoder, and stays on disk.
        embeddings = np.stack([self._embeddings[piece] for piece in ids.tolist()])
        inputs = {"embeddings": embeddings[None].astype(np.float32), "pooling": pooling[None]}
        chances, labels = self._session.run(None, inputs)
        return chances, labels

    def _merged(self, weights: Tensors, borrowed: Borrowed) -> tuple[Tensors, int]:
        """Our weights with the encoder's, each adapter added in, and the encoder's checksum."""
        checksum = 0
        for name in borrowed.tensors:
            tensor = self._file.get_tensor(name).astype(np.float32)
            checksum = zlib.crc32(tensor, checksum)
            if name + UP in weights:
                tensor += weights.pop(name + UP) @ weights.pop(name + DOWN)
            if name in borrowed.matrices:
                levels, steps = quantised(tensor.reshape(len(tensor), -1, BLOCK))
                weights[name + STEPS] = steps[..., 0]
                weights[name + LEVELS] = levels.view(np.uint8) ^ 128  # onnxruntime's zero is 128
            else:
                weights[name] = tensor
        return weights, checksum


def _wrong_encoder(pack: LargePack, folder: Path) -> PpattachError:
    return PpattachError(
        f"{folder / WEIGHTS}: damaged, or not the weights of {pack.encoder.name} "
        "that the large model was trained on; delete it and get it again"
    )
