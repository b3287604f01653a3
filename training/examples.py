"""Sentences with their targets, and the batches made of them."""

import random
from collections.abc import Callable, Iterator
from dataclasses import dataclass

import numpy as np
import torch

from ppattach.normalise import unaccent
from ppattach.records.parse import ROOT, Tree
from training.labels import LABELS

IGNORED = -100
KEPT_HEADS = 4
PHRASE_WEIGHT = 3.0  # the heads of phrases are what the product is for
TAG, RELATION = 0, 4
CASE = LABELS["relations"].index("case")
NOMINAL_TAGS = [LABELS["tags"].index(tag) for tag in ("NOUN", "PROPN", "PRON")]
_ARGUMENTS = [LABELS["relations"].index(name) for name in ("nsubj", "obj", "iobj", "obl", "nmod")]


@dataclass(slots=True)
class Example:
    forms: list[str]
    heads: np.ndarray  # [word, KEPT_HEADS]
    weights: np.ndarray  # the probability of each of those heads, or 0 where it is unknown
    labels: np.ndarray  # [word, kind of label]
    pins: np.ndarray | None = None  # at a preposition, the head of its phrase; elsewhere -1
    context: np.ndarray | None = None  # the encoder's vectors, for the teacher
    states: np.ndarray | None = None  # the teacher's states, for the student to imitate
    style: int = 0


def unlabelled(forms: list[str]) -> Example:
    shape = (len(forms), KEPT_HEADS)
    labels = np.full((len(forms), len(LABELS)), IGNORED, np.int8)
    return Example(forms, np.zeros(shape, np.int16), np.zeros(shape, np.float32), labels)


def from_gold(sentence: Tree) -> Example:
    example = unlabelled(sentence.forms)
    example.heads[:, 0] = [
        word if head == ROOT else head for word, head in enumerate(sentence.heads)
    ]
    example.weights[:, 0] = 1
    for column, (kind, values) in enumerate(LABELS.items()):
        found = getattr(sentence, kind) or [""] * len(sentence)
        known = (value if value in values else value.split(":")[0] for value in found)
        example.labels[:, column] = [values.index(v) if v in values else 0 for v in known]
    return example


def phrase_nouns(example: Example, head_final: bool) -> np.ndarray:
    """Which words head a phrase."""
    relations = example.labels[:, RELATION]
    marked = np.zeros(len(example.forms), bool)
    marked[example.heads[relations == CASE, 0]] = True
    if head_final:
        marked = np.isin(example.labels[:, TAG], NOMINAL_TAGS)
    return marked & np.isin(relations, _ARGUMENTS)


def emphasised(example: Example, head_final: bool) -> Example:
    example.weights[phrase_nouns(example, head_final)] *= 2 if head_final else PHRASE_WEIGHT
    return example


def grouped(examples: list[Example], words: int, rng: random.Random) -> list[list[Example]]:
    """Shuffled batches, each of sentences of nearly one length."""
    batches: list[list[Example]] = [[]]
    for example in sorted(examples, key=lambda e: len(e.forms) + rng.random()):
        if len(batches[-1]) * len(example.forms) >= words:
            batches.append([])
        batches[-1].append(example)
    rng.shuffle(batches)
    return batches


def retyped(forms: list[str], rng: random.Random) -> list[str]:
    """Now and then, the words as people type them: lower case, no accents, headline capitals."""
    luck = rng.random()
    if luck < 0.06:
        forms = [form.lower() for form in forms]
    if 0.03 < luck < 0.08:
        return [unaccent(form) for form in forms]
    if luck > 0.98:
        return [form.upper() if luck > 0.99 else form.capitalize() for form in forms]
    return forms


def tensors(
    examples: list[Example], features: Callable[[str], list[int]], rng: random.Random | None = None
) -> dict[str, torch.Tensor]:
    """A padded batch. With `rng`, its words are varied and some are hidden."""
    forms = [retyped(e.forms, rng) if rng else e.forms for e in examples]
    columns = {"features": ([np.array([features(form) for form in row]) for row in forms], 0)}
    columns["padding"] = ([np.zeros(len(row), bool) for row in forms], True)
    for name, filler in (
        ("heads", 0),
        ("weights", 0),
        ("labels", IGNORED),
        ("pins", -1),
        ("context", 0),
        ("states", 0),
    ):
        columns[name] = ([getattr(example, name) for example in examples], filler)
    width = max(map(len, forms))
    batch = dict(_padded(columns, width))
    batch["style"] = torch.tensor([[example.style] for example in examples])
    if rng:
        luck = torch.rand(len(examples), width)
        batch["features"][..., 0] *= luck > 0.02
        batch["features"][..., 1] *= luck > 0.25
    return batch


def _padded(
    columns: dict[str, tuple[list, object]], width: int
) -> Iterator[tuple[str, torch.Tensor]]:
    for name, (rows, filler) in columns.items():
        if (first := next((row for row in rows if row is not None), None)) is not None:
            kind = {"i": np.int64, "f": np.float32, "b": bool}[first.dtype.kind]
            array = np.full((len(rows), width, *first.shape[1:]), filler, kind)
            for index, row in enumerate(rows):
                if row is not None:
                    array[index, : len(row)] = row
            yield name, torch.from_numpy(array)
