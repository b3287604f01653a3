"""Cutting a stream into batches, and working on them without repeats."""

import gc
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import count
from typing import TypeVar

Item = TypeVar("Item")
Source = TypeVar("Source")


def batched(
    items: Iterable[Item], size_of: Callable[[Item], int], limit: int
) -> Iterator[list[Item]]:
    """Each batch ends with the item that takes it to the limit."""
    batch, size = [], 0
    for item in items:
        batch.append(item)
        size += size_of(item)
        if size >= limit:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch


def equal_shares(
    sources: Sequence[Source],
    read: Callable[[Source], Iterable[Item]],
    size_of: Callable[[Item], int],
    total: int,
) -> Iterator[list[Item]]:
    """The start of each source. Give the small ones first, and the rest make up their lack."""
    for done, source in enumerate(sources):
        share = next(batched(read(source), size_of, total // (len(sources) - done)), [])
        total -= sum(map(size_of, share))
        yield share


def distinct(items: Iterable[Item]) -> tuple[list[Item], list[int]]:
    """The different items, so that each is worked on once, and every item's place among them."""
    places: dict[Item, int] = defaultdict(count().__next__)
    found = list(map(places.__getitem__, items))
    return list(places), found


@contextmanager
def collector_paused() -> Iterator[None]:
    """Without searches for cycles. Of several threads, the one that paused them resumes them."""
    was_enabled = gc.isenabled()
    if was_enabled:
        gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()
