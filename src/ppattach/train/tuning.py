"""A network's answers on the sentences that it does not train on."""

from collections.abc import Iterator
from typing import NamedTuple

import torch

from ppattach.train.batches import by_length
from ppattach.train.examples import UNKNOWN, Example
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


def tally(network: Network, examples: list[Example]) -> Tally:
    right = phrases = 0
    for scores, wanted in answers(network, examples):
        best = scores.arcs.argmax(-1)
        at_nouns = (best == wanted.heads[..., 0])[wanted.phrases]
        at_markers = (best.gather(1, best) == wanted.pins)[wanted.pins != UNKNOWN]
        right += int(at_nouns.sum() + at_markers.sum())
        phrases += len(at_nouns) + len(at_markers)
    return Tally(right, phrases)
