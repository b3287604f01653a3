"""The labels that a network tells apart, and examples as the tensors that it is scored on."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

from ppattach.records.parse import base
from ppattach.train.examples import KINDS, UNKNOWN, Example
from ppattach.train.settings import LabelKind, Learning


@dataclass(frozen=True)
class Inventory:
    labels: dict[LabelKind, list[str]]
    styles: list[str]  # the first is the one that is exported


class Targets(NamedTuple):
    """Padded to [sentence, word, ...]."""

    present: Tensor
    heads: Tensor
    chances: Tensor
    phrases: Tensor
    pins: Tensor
    labels: Tensor  # [sentence, word, kind]
    styles: Tensor  # [sentence]


def take_inventory(examples: Iterable[Example], learning: Learning) -> Inventory:
    counts: dict[LabelKind, Counter[str]] = {kind: Counter() for kind in KINDS}
    styles = {""}
    for example in examples:
        styles.add(example.style)
        for kind, values in example.labels.items():
            counts[kind].update(values)
    labels = {}
    for kind in KINDS:
        merged: Counter[str] = Counter()
        for value, count in counts[kind].items():
            merged[value if value in learning.subtypes else base(value)] += count
        common = [value for value, count in merged.items() if count >= learning.min_label_count]
        labels[kind] = sorted(common) or [""]
    return Inventory(labels, sorted(styles))


def targets(examples: Sequence[Example], inventory: Inventory, device: torch.device) -> Targets:
    rows = {
        kind: {label: row for row, label in enumerate(labels)}
        for kind, labels in inventory.labels.items()
    }
    columns = Targets(
        present=padded([np.ones(len(example), bool) for example in examples]),
        heads=padded([example.heads for example in examples]).long(),
        chances=padded([example.chances for example in examples]),
        phrases=padded([example.phrases for example in examples]),
        pins=padded([example.pins for example in examples], UNKNOWN).long(),
        labels=padded([_label_rows(example, rows) for example in examples], UNKNOWN),
        styles=torch.tensor([inventory.styles.index(example.style) for example in examples]),
    )
    return Targets(*(column.to(device) for column in columns))


def padded(arrays: Sequence[NDArray[Any]], filler: int = 0) -> Tensor:
    """The arrays, stacked after each of their axes is filled up to the longest."""
    shape = np.max([array.shape for array in arrays], axis=0)
    stack = np.full((len(arrays), *shape), filler, arrays[0].dtype)
    for row, array in zip(stack, arrays, strict=True):
        row[tuple(map(slice, array.shape))] = array
    return torch.from_numpy(stack)


def _label_rows(example: Example, rows: dict[LabelKind, dict[str, int]]) -> NDArray[np.int64]:
    found = np.full((len(example), len(KINDS)), UNKNOWN)
    for kind, values in example.labels.items():
        known = rows[kind]
        found[:, KINDS.index(kind)] = [
            known[value] if value in known else known.get(base(value), UNKNOWN) for value in values
        ]
    return found
