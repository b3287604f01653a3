"""A word's vector, which is learnt from its views and then stored in four bits for each value."""

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn
from torch.nn import functional

from ppattach.packs.lexicon import VECTOR_STEP, unpacked

_DROPOUT = 0.1


class Vectors(nn.Module):
    """From the rows of words to their vectors."""

    words: int
    size: int

    @torch.no_grad()
    def packed(self, device: torch.device) -> NDArray[np.uint8]:
        """What `unpacked` reads."""
        vectors = self.eval()(torch.arange(self.words, device=device))
        high, low = np.hsplit((_levels(vectors) + 8).cpu().numpy(), 2)
        return np.asarray(16 * high + low, np.uint8)


class LearntVectors(Vectors):
    """A pack stores only the results, so the views can be far larger than a pack could hold."""

    views: Tensor

    def __init__(self, views: NDArray[np.float16], hidden_size: int, size: int) -> None:
        super().__init__()
        self.words, self.size = len(views), size
        self.register_buffer("views", torch.from_numpy(views), persistent=False)
        self.direct = nn.Linear(views.shape[1], size)
        self.layers = nn.Sequential(
            nn.Linear(views.shape[1], hidden_size), nn.ReLU(), nn.Linear(hidden_size, size)
        )

    def forward(self, rows: Tensor) -> Tensor:
        words, places = rows.unique(return_inverse=True)
        views = functional.dropout(self.views[words].float(), _DROPOUT, self.training)
        exact = functional.layer_norm(
            (self.direct(views) + self.layers(views)).float(), [self.size]
        )
        stored = (_levels(exact) + 0.5) * VECTOR_STEP
        # The network reads what will be stored, and learns as if nothing were rounded.
        return functional.embedding(places, exact + (stored - exact).detach())


class StoredVectors(Vectors):
    """Those of a pack, which stay as they are."""

    table: Tensor

    def __init__(self, packed: NDArray[np.uint8]) -> None:
        super().__init__()
        self.register_buffer("table", torch.from_numpy(unpacked(packed)), persistent=False)
        self.words, self.size = self.table.shape

    def forward(self, rows: Tensor) -> Tensor:
        return self.table[rows]


def _levels(vectors: Tensor) -> Tensor:
    return (vectors / VECTOR_STEP).floor().clamp(-8, 7)
