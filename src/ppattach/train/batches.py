"""Which examples a network sees, and in what order. The same recipe always gives the same."""

import random
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

from ppattach.streams import batched
from ppattach.train.examples import Example
from ppattach.train.settings import Learning, Phase

Item = TypeVar("Item")

_POOL = 40  # batches whose examples are sorted by length together


def plan(
    phases: list[Phase],
    sources: dict[str, list[Example]],
    length: Callable[[Example], int],
    learning: Learning,
) -> list[list[Example]]:
    """The batches of the last of the phases. Each source is spread evenly over them."""
    rng = random.Random(f"{learning.seed} {len(phases)}")
    done = sum((Counter(phase.passes) for phase in phases[:-1]), Counter[str]())
    placed: list[tuple[float, Example]] = []
    for name, passes in phases[-1].passes.items():
        drawn = _drawn(sources[name], done[name], passes, f"{learning.seed} {name}")
        placed += [((n + rng.random()) / len(drawn), e) for n, e in enumerate(drawn)]
    placed.sort(key=lambda pair: pair[0])
    batches = []
    for pool in batched((example for _, example in placed), len, _POOL * learning.batch_size):
        found = list(by_length(pool, length, learning.batch_size))
        batches += rng.sample(found, len(found))
    return batches


def _drawn(examples: list[Example], done: float, passes: float, seed: str) -> list[Example]:
    """A later phase takes up the shuffled source where the one before left it."""
    rng, size = random.Random(seed), len(examples)
    order = [e for _ in range(int(done + passes) + 1) for e in rng.sample(examples, size)]
    return order[round(done * size) : round((done + passes) * size)]


def by_length(
    items: Iterable[Item], length: Callable[[Item], int], size: int
) -> Iterator[list[Item]]:
    """Batches of sentences of nearly one length, so that little of them is padding."""
    batch: list[Item] = []
    for longest, item in sorted(((length(i), i) for i in items), key=lambda pair: pair[0]):
        if batch and longest * (len(batch) + 1) > size:
            yield batch
            batch = []
        batch.append(item)
    if batch:
        yield batch
