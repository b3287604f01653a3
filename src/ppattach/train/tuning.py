"""A network's answers on the sentences that it does not train on."""

from collections.abc import Iterator
from typing import NamedTuple

import torch
from torch import Tensor

from ppattach.train.batches import by_length
from ppattach.train.examples import Example
from ppattach.train.scorer import Network, Scores
from ppattach.train.targets import Targets, targets

_BATCH_SIZE = 1000


class Tally(NamedTuple):
    right: int
    phrases: int

    @property
    def accuracy(self) -> float:
        return round(100 * self.right / max(self.phrases, 1), 2)


def device_of(network: Network) -> torch.device:
    return next(network.parameters()).device


@torch.no_grad()
def answers(network: Network, examples: list[Example]) -> Iterator[tuple[Scores, Targets]]:
    network.eval()
    for batch in by_length(examples, network.length, _BATCH_SIZE):
        wanted = targets(batch, network.inventory, device_of(network))
        yield network(batch, wanted), wanted


def phrase_answers(network: Network, examples: list[Example]) -> Iterator[tuple[Tensor, Tensor]]:
    """The scores of the heads of some phrases, as [phrase, head], and the right heads."""
    for scores, wanted in answers(network, [e for e in examples if e.phrases.any()]):
        yield scores.arcs[wanted.phrases], wanted.heads[wanted.phrases][:, 0]


def tally(network: Network, examples: list[Example]) -> Tally:
    right = phrases = 0
    for arcs, heads in phrase_answers(network, examples):
        right += int((arcs.argmax(-1) == heads).sum())
        phrases += len(heads)
    return Tally(right, phrases)
