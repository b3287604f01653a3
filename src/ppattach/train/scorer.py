"""From a state for each word to heads and labels. The large model and the fast packs share it."""

from collections.abc import Sequence
from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn import functional

from ppattach.phrases.order import ARGUMENTS
from ppattach.train.examples import Example
from ppattach.train.targets import Inventory, Targets

DISTANCES = (1, 2, 3, 4, 5, 7, 10, 15)  # where each bucket of distances starts
_IMPOSSIBLE = -1e4


class Scores(NamedTuple):
    arcs: Tensor  # log-probabilities as [sentence, word, head]; the root is its own head
    labels: list[Tensor]  # for each kind, [sentence, word, label]
    # Of a fast pack: the head that each word wishes for, and the words, which are to match them.
    meanings: tuple[Tensor, Tensor] | None = None


class Draft(NamedTuple):
    """Scores whose arcs can still be added to, as the relations depend on them."""

    arcs: Tensor
    tags: list[Tensor]
    own: Tensor  # what a word says of its relation
    above: Tensor  # and of those of the words below it


class Scorer(nn.Module):
    def __init__(self, width: int, arc_size: int, relation_size: int, inventory: Inventory) -> None:
        super().__init__()
        *tag_sizes, relations = map(len, inventory.labels.values())
        self.role_sizes = [arc_size, arc_size, relation_size, relation_size]
        self.tag_sizes = [*tag_sizes, 2 * len(DISTANCES) + 1]
        self.roles = nn.Linear(width, sum(self.role_sizes))
        self.query = nn.Linear(arc_size, arc_size)
        self.tags = nn.Linear(width, sum(self.tag_sizes))
        self.relations = nn.Linear(relation_size, relations)
        self.scale = arc_size**-0.5

    def forward(self, states: Tensor, present: Tensor | None = None) -> Scores:
        return self.finished(self.draft(states, present))

    def draft(self, states: Tensor, present: Tensor | None) -> Draft:
        roles = functional.leaky_relu(self.roles(states), 0.1)
        dependent, head, own, above = roles.split(self.role_sizes, -1)
        *tags, reach = self.tags(states).split(self.tag_sizes, -1)
        arcs = self.query(dependent) @ head.transpose(1, 2) * self.scale
        arcs = arcs.float() + reach.gather(2, _buckets(states))
        if present is not None:
            arcs = arcs.masked_fill(~present[:, None], _IMPOSSIBLE)
        return Draft(arcs, tags, own, above)

    def finished(self, draft: Draft) -> Scores:
        arcs = draft.arcs.log_softmax(-1)
        relations = self.relations(functional.relu(draft.own + arcs.detach().exp() @ draft.above))
        return Scores(arcs, [labels.float() for labels in (*draft.tags, relations)])


def _buckets(states: Tensor) -> Tensor:
    """The bucket of the signed distance from each word to each head."""
    places = torch.arange(states.shape[1], device=states.device)
    gaps = places - places[:, None]
    starts = torch.tensor(DISTANCES, device=states.device)
    buckets = gaps.sign() * (gaps.abs()[..., None] >= starts).sum(-1) + len(DISTANCES)
    return buckets.expand(states.shape[0], -1, -1)


class Network(nn.Module):
    """What the training loop needs of a network."""

    inventory: Inventory

    def length(self, example: Example) -> int:
        """The example's size in a batch."""
        return len(example)

    def forward(self, examples: Sequence[Example], wanted: Targets) -> Scores:
        raise NotImplementedError


def relation_biases(inventory: Inventory, head_final: bool, phrase_bias: float) -> Tensor:
    """What an exported network adds to the scores of relations: see `NetworkRecipe.phrase_bias`."""
    biases = dict.fromkeys(ARGUMENTS if head_final else ["case"], phrase_bias)
    biases["cop"] = -phrase_bias
    return torch.tensor([biases.get(name, 0.0) for name in inventory.labels["relations"]])


def outputs(scores: Scores, biases: Tensor) -> tuple[Tensor, Tensor]:
    """What a parser is given: the chances of heads, and each word's best label of each kind."""
    *tags, relations = scores.labels
    labels = [found.argmax(-1) for found in (*tags, relations + biases)]
    return scores.arcs.exp(), torch.stack(labels, -1)
