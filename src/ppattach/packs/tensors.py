"""A network's tensors in a file, with each matrix in 8 bits."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

LEVELS, STEPS = ".levels", ".steps"  # the endings of the names of an 8-bit matrix's two halves

Floats = NDArray[np.float32]


def read_tensors(path: Path) -> dict[str, NDArray[Any]]:
    with np.load(path, allow_pickle=False) as stored:
        tensors = dict(stored)
    for name in [name.removesuffix(LEVELS) for name in tensors if name.endswith(LEVELS)]:
        tensors[name] = tensors.pop(name + LEVELS) * tensors.pop(name + STEPS)
    return tensors


def write_tensors(path: Path, tensors: Mapping[str, Floats]) -> None:
    stored: dict[str, Any] = {}
    for name, tensor in tensors.items():
        if tensor.ndim == 1:
            stored[name] = tensor
        else:
            longest = int(np.argmax(tensor.shape[::-1]))
            stored[name + LEVELS], stored[name + STEPS] = quantised(tensor, -1 - longest)
    np.savez_compressed(path, **stored)


def quantised(tensor: Floats, axis: int = -1) -> tuple[NDArray[np.int8], Floats]:
    """8-bit levels, and the step between them for each row along the axis."""
    steps = np.maximum(np.abs(tensor).max(axis, keepdims=True), np.float32(1e-12)) / 127
    return np.rint(tensor / steps).astype(np.int8), steps
