"""The small network of a fast pack: word vectors and embeddings, BiLSTM layers, the scorer."""

from collections.abc import Callable, Sequence
from functools import cache

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from ppattach.normalise import unaccent
from ppattach.packs.vocabulary import HASHED_ROWS, OWN_ROWS, Vocabulary
from ppattach.train.examples import Example
from ppattach.train.fast.meaning import Meaning
from ppattach.train.fast.settings import Design
from ppattach.train.fast.vectors import Vectors
from ppattach.train.precision import quick_arithmetic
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
        self.scorer = Scorer(width, design.arc_size, design.relation_size, inventory)
        self.meaning = Meaning(inputs, width, design.meaning_size)

    def forward(self, words: Tensor, present: Tensor | None = None) -> Scores:
        words = self._thinned(words)
        first, *others = self.layers
        states = first(words.transpose(0, 1))[0]
        for layer in others:
            states = states + layer(self._thinned(states, 0))[0]
        states = self._thinned(states.transpose(0, 1))
        draft = self.scorer.draft(states, present)
        chances = draft.arcs.detach().softmax(-1)
        if present is not None:
            chances = chances * present[..., None]
        wishes, weight = self.meaning(words, states, chances)
        arcs = draft.arcs + wishes @ words.transpose(1, 2) * weight
        return self.scorer.finished(draft._replace(arcs=arcs))._replace(meanings=(wishes, words))

    def _thinned(self, states: Tensor, word_axis: int = 1) -> Tensor:
        """Dropout, with one mask for a whole sentence, as drawing masks is slow."""
        if not self.training:
            return states
        mask = torch.ones_like(states.narrow(word_axis, 0, 1))
        return states * functional.dropout(mask, self.design.dropout)


class FastNetwork(Network):
    def __init__(
        self,
        vocabulary: Vocabulary,
        vectors: Vectors,
        design: Design,
        inventory: Inventory,
    ) -> None:
        super().__init__()
        self.inventory, self.design, self._features = inventory, design, cache(vocabulary.features)
        self.vectors = vectors
        self.embeddings = nn.EmbeddingBag(OWN_ROWS + HASHED_ROWS, design.embedding_size, mode="sum")
        nn.init.normal_(self.embeddings.weight, std=0.05)
        inputs = vectors.size + design.embedding_size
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
        features = features.to(wanted.heads.device)
        learnt = self.embeddings(features[..., 1:].flatten(0, 1)).unflatten(0, features.shape[:2])
        with quick_arithmetic(features.device):
            words = torch.cat([self.vectors(features[..., 0]), learnt], -1)
            words = words + self.style_embeddings(wanted.styles)[:, None]
            scores: Scores = self.body(words, wanted.present)
        return scores

    def _typed(self, forms: list[str]) -> list[str]:
        if not self.training or torch.rand(()) >= self.design.retyped:
            return forms
        return list(map(_TYPINGS[int(torch.randint(len(_TYPINGS), ()))], forms))
