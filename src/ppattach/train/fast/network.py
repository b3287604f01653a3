"""The small network of a fast pack: word vectors and embeddings, BiLSTM layers, the scorer."""

from collections.abc import Callable, Sequence
from functools import cache

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn

from ppattach.normalise import unaccent
from ppattach.packs.vocabulary import HASHED_ROWS, OWN_ROWS, Vocabulary
from ppattach.train.examples import Example
from ppattach.train.fast.settings import Design
from ppattach.train.scorer import Network, Scorer, Scores
from ppattach.train.targets import Inventory, Targets, padded

# The ways in which people type, the commoner ones more than once.
_TYPINGS: list[Callable[[str], str]] = [
    *[str.lower, lambda form: unaccent(form.lower())] * 3,
    *[unaccent] * 2,
    str.capitalize,
    str.upper,
]


class Body(nn.Module):
    """The part that is exported: from each word's input to scores."""

    def __init__(self, inputs: int, design: Design, inventory: Inventory) -> None:
        super().__init__()
        self.inputs, self.design, self.inventory = inputs, design, inventory
        width = 2 * design.hidden_size
        sizes = [inputs] + [width] * (design.layers - 1)
        self.layers = nn.ModuleList(
            nn.LSTM(size, design.hidden_size, bidirectional=True) for size in sizes
        )
        self.dropout = nn.Dropout(design.dropout)
        self.scorer = Scorer(width, design.arc_size, design.relation_size, inventory)

    def forward(self, words: Tensor, present: Tensor | None = None) -> Scores:
        first, *others = self.layers
        states = first(self.dropout(words).transpose(0, 1))[0]
        for layer in others:
            states = states + layer(self.dropout(states))[0]
        scores: Scores = self.scorer(self.dropout(states.transpose(0, 1)), present)
        return scores


class FastNetwork(Network):
    vectors: Tensor

    def __init__(
        self,
        vocabulary: Vocabulary,
        vectors: NDArray[np.float32],
        design: Design,
        inventory: Inventory,
    ) -> None:
        super().__init__()
        self.inventory, self.design, self._features = inventory, design, cache(vocabulary.features)
        self.register_buffer("vectors", torch.from_numpy(vectors), persistent=False)
        self.embeddings = nn.EmbeddingBag(OWN_ROWS + HASHED_ROWS, design.embedding_size, mode="sum")
        nn.init.normal_(self.embeddings.weight, std=0.05)
        inputs = vectors.shape[1] + design.embedding_size
        # The first style stays at zero, so that the export can leave styles out.
        self.style_embeddings = nn.Embedding(len(inventory.styles), inputs, padding_idx=0)
        nn.init.zeros_(self.style_embeddings.weight)
        self.body = Body(inputs, design, inventory)

    def forward(self, examples: Sequence[Example], wanted: Targets) -> Scores:
        rows = [np.array(list(map(self._features, self._typed(e.forms)))) for e in examples]
        features = padded(rows)
        if self.training:
            luck = torch.rand(features.shape[:2])
            features[..., 0] *= luck > self.design.hidden_vectors
            features[..., 1] *= luck > self.design.hidden_embeddings
        features = features.to(self.vectors.device)
        learnt = self.embeddings(features[..., 1:].flatten(0, 1)).unflatten(0, features.shape[:2])
        words = torch.cat([self.vectors[features[..., 0]], learnt], -1)
        words = words + self.style_embeddings(wanted.styles)[:, None]
        scores: Scores = self.body(words, wanted.present)
        return scores

    def _typed(self, forms: list[str]) -> list[str]:
        if not self.training or torch.rand(()) >= self.design.retyped:
            return forms
        return list(map(_TYPINGS[int(torch.randint(len(_TYPINGS), ()))], forms))
