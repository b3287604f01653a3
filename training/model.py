"""The tagger and head scorer. Teacher and student differ only in size and in their input."""

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from ppattach.packs.vocabulary import HASHED_ROWS, OWN_ROWS
from training.labels import LABELS

EMBEDDING, ARC, RELATION = 64, 128, 64
DISTANCES = (1, 2, 3, 4, 5, 7, 10, 15)  # where each bucket of distances starts
MAX_WORDS = 256
TAG_SIZES = [len(values) for values in LABELS.values()][:-1]


class Parser(nn.Module):
    """From word embeddings to scores. A word that is its own head is the root."""

    def __init__(self, inputs: int, hidden: int, layers: int, dropout: float) -> None:
        super().__init__()
        sizes = [inputs] + [2 * hidden] * (layers - 1)
        self.layers = nn.ModuleList(nn.LSTM(size, hidden, bidirectional=True) for size in sizes)
        self.dropout = nn.Dropout(dropout)
        self.roles = nn.Linear(2 * hidden, 2 * ARC + 2 * RELATION)
        self.query = nn.Linear(ARC, ARC)
        self.tags = nn.Linear(2 * hidden, sum(TAG_SIZES) + 2 * len(DISTANCES) + 1)
        self.relations = nn.Linear(RELATION, len(LABELS["relations"]))
        gaps = torch.arange(MAX_WORDS) - torch.arange(MAX_WORDS)[:, None]
        buckets = gaps.sign() * torch.bucketize(gaps.abs(), torch.tensor(DISTANCES), right=True)
        self.register_buffer("buckets", buckets + len(DISTANCES), persistent=False)

    def states(self, x: Tensor) -> Tensor:
        x = self.layers[0](x.transpose(0, 1))[0]
        for layer in self.layers[1:]:
            x = x + layer(self.dropout(x))[0]
        return x.transpose(0, 1)

    def scores(self, states: Tensor, padding: Tensor | None = None) -> tuple[Tensor, list[Tensor]]:
        """Log-probabilities of heads, as [sentence, word, head], and a score for each label."""
        states, n = self.dropout(states), states.shape[1]
        roles = functional.leaky_relu(self.roles(states), 0.1)
        dependent, head, own, above = roles.split([ARC, ARC, RELATION, RELATION], -1)
        *tags, reach = self.tags(states).split([*TAG_SIZES, 2 * len(DISTANCES) + 1], -1)
        arcs = self.query(dependent) @ head.transpose(1, 2) / 4
        arcs = arcs + reach.gather(2, self.buckets[:n, :n].expand(states.shape[0], -1, -1))
        if padding is not None:
            arcs = arcs.masked_fill(padding[:, None], -1e4)
        arcs = arcs.log_softmax(-1)
        relations = self.relations(functional.relu(own - 0.1 + arcs.detach().exp() @ above))
        return arcs, [*tags, relations]


class Network(nn.Module):
    def __init__(
        self, vectors: np.ndarray, hidden: int, layers: int, dropout: float, context: int = 0
    ) -> None:
        """Only the teacher has a `context`: the width of the encoder's vectors."""
        super().__init__()
        self.register_buffer("vectors", torch.from_numpy(vectors), persistent=False)
        self.embeddings = nn.EmbeddingBag(OWN_ROWS + HASHED_ROWS, EMBEDDING, mode="sum")
        nn.init.normal_(self.embeddings.weight, std=0.05)
        self.dropout = nn.Dropout(0.4 if context else dropout)
        inputs = vectors.shape[1] + EMBEDDING
        if context:
            self.context = nn.Linear(context, 256)
            self.styles = nn.Embedding(4, 256)  # treebanks differ in their conventions
            nn.init.zeros_(self.styles.weight)
            self.register_buffer("centre", torch.zeros(context))
            self.register_buffer("spread", torch.ones(context))
        self.parser = Parser(inputs + 256 * bool(context), hidden, layers, dropout)

    def forward(self, batch: dict[str, Tensor]) -> Tensor:
        features = batch["features"]
        learnt = self.embeddings(features[..., 1:].flatten(0, 1)).unflatten(0, features.shape[:2])
        x = self.dropout(torch.cat([self.vectors[features[..., 0]], learnt], -1))
        if "context" in batch:
            context = functional.dropout(
                (batch["context"] - self.centre) / self.spread, 0.25, self.training
            )
            x = torch.cat([x, self.context(context) + self.styles(batch["style"])], -1)
        return self.parser.states(x)
