"""The training loop, with checkpoints."""

import logging
import random
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from ppattach.packs.vocabulary import Vocabulary
from training.examples import (
    CASE,
    NOMINAL_TAGS,
    PHRASE_WEIGHT,
    RELATION,
    TAG,
    Example,
    grouped,
    phrase_nouns,
    tensors,
)
from training.model import Network
from training.optimiser import RotatedAdam

LABEL_WEIGHTS = (0.5, 0.15, 0.15, 0.3, 0.5)
REPORTS = 10


@dataclass
class Course:
    """What a network learns from."""

    vocabulary: Vocabulary
    examples: list[Example]
    tuning: list[Example]
    head_final: bool
    words: int
    batch_words: int
    rate: float
    stop: float = 1  # the share of the words after which training ends
    imitation: float = 1  # the weight of matching the teacher's states


def fit(network: Network, course: Course, checkpoint: Path, start: Path | None = None) -> None:
    """Train until the course's words are seen, going on from the checkpoint if there is one."""
    torch.set_flush_denormal(True)
    modules = nn.ModuleDict({"network": network, "imitator": _imitator(network, course)})
    optimisers = _optimisers(modules, course.rate)
    parts, seen = [modules, *optimisers], 0
    if start:
        modules.load_state_dict(torch.load(start)[1][0])
    if checkpoint.exists():
        seen, states = torch.load(checkpoint)
        for part, state in zip(parts, states, strict=True):
            part.load_state_dict(state)
    features, rng = cache(course.vocabulary.features), random.Random(seen)
    batches, losses = _endless(course, rng), []
    while seen < course.stop * course.words:
        examples = next(batches)
        modules.train()
        losses.append(
            _step(
                modules,
                optimisers,
                tensors(examples, features, rng),
                seen / course.words,
                course.imitation,
            )
        )
        before, seen = seen, seen + sum(len(example.forms) for example in examples)
        if before * REPORTS // course.words < seen * REPORTS // course.words:
            torch.save(
                (seen, [part.state_dict() for part in parts]), checkpoint.with_suffix(".draft")
            )
            checkpoint.with_suffix(".draft").replace(checkpoint)
            scores = accuracy(network, course.tuning, features, course.head_final)
            logging.info(
                "%s: %d words, loss %.3f, heads %.2f, phrases %.2f",
                checkpoint,
                seen,
                np.mean(losses[-100:]),
                *scores,
            )
    network.eval()


@torch.no_grad()
def predictions(
    network: Network, examples: list[Example], features: Callable[[str], list[int]]
) -> Iterator[tuple[Example, np.ndarray, np.ndarray, np.ndarray]]:
    """Each example with its states, head log-probabilities and labels."""
    network.eval()
    for group in grouped(examples, 600, random.Random(0)):
        batch = tensors(group, features)
        states = network(batch)
        arcs, scores = network.parser.scores(states, batch["padding"])
        labels = torch.stack([score.argmax(-1) for score in scores], -1)
        for i, example in enumerate(group):
            n = len(example.forms)
            yield example, states[i, :n].numpy(), arcs[i, :n, :n].numpy(), labels[i, :n].numpy()


def accuracy(
    network: Network,
    examples: list[Example],
    features: Callable[[str], list[int]],
    head_final: bool,
) -> tuple[float, float]:
    """The percentage of right heads, among all words and among the nouns of phrases."""
    right, nouns = [], []
    for example, _, arcs, _ in predictions(network, examples, features):
        right.append(arcs.argmax(1) == example.heads[:, 0])
        nouns.append(phrase_nouns(example, head_final))
    return 100 * np.concatenate(right).mean(), 100 * np.concatenate(right)[
        np.concatenate(nouns)
    ].mean()


def _imitator(network: Network, course: Course) -> nn.Module:
    states = next((e.states for e in course.examples if e.states is not None), None)
    return (
        nn.Identity()
        if states is None
        else nn.Linear(network.parser.roles.in_features, states.shape[1])
    )


def _optimisers(modules: nn.Module, rate: float) -> list[torch.optim.Optimizer]:
    named = dict(modules.named_parameters())
    matrices = [
        named.pop(name)
        for name in list(named)
        if named[name].dim() == 2 and "embeddings" not in name
    ]
    others = torch.optim.AdamW(
        named.values(), 2 * rate, betas=(0.9, 0.99), weight_decay=0.01, fused=True
    )
    optimisers = [RotatedAdam(matrices, rate, decay=0.05), others]
    for optimiser in optimisers:
        optimiser.param_groups[0]["peak"] = optimiser.param_groups[0]["lr"]
    return optimisers


def _endless(course: Course, rng: random.Random) -> Iterator[list[Example]]:
    while True:
        yield from grouped(course.examples, course.batch_words, rng)


def _step(
    modules: nn.ModuleDict,
    optimisers: list[torch.optim.Optimizer],
    batch: dict[str, Tensor],
    progress: float,
    imitation: float,
) -> float:
    loss = _loss(modules, batch, imitation)
    for weight in modules.parameters():
        weight.grad = torch.zeros_like(weight) if weight.grad is None else weight.grad.zero_()
    loss.backward()
    nn.utils.clip_grad_norm_(modules.parameters(), 2.0)
    for optimiser in optimisers:
        group = optimiser.param_groups[0]
        group["lr"] = group["peak"] * min(0.05 + progress * 60, 1, (1.005 - progress) / 0.8)
        optimiser.step()
    return loss.item()


def _loss(modules: nn.ModuleDict, batch: dict[str, Tensor], imitation: float) -> Tensor:
    states = modules["network"](batch)
    arcs, scores = modules["network"].parser.scores(states, batch["padding"])
    loss = -(arcs.gather(2, batch["heads"]) * batch["weights"]).sum()
    for score, labels, weight in zip(
        scores, batch["labels"].unbind(-1), LABEL_WEIGHTS, strict=True
    ):
        loss += weight * functional.cross_entropy(
            score.flatten(0, 1), labels.flatten(), reduction="sum"
        )
    if "pins" in batch:
        loss += PHRASE_WEIGHT * _pin_loss(arcs, scores, batch["pins"])
    if "states" in batch:
        known = batch["states"][..., 0] != 0
        loss += (
            imitation
            * ((modules["imitator"](states) - batch["states"]).square().mean(-1) * known).sum()
        )
    return loss / (~batch["padding"]).sum()


def _pin_loss(arcs: Tensor, scores: list[Tensor], pins: Tensor) -> Tensor:
    """A pin is on a noun or on its preposition; for the latter the network supplies the noun."""
    rows, words = (pins >= 0).nonzero(as_tuple=True)
    is_marker = scores[RELATION][rows, words].argmax(-1) == CASE
    is_noun = torch.isin(scores[TAG][rows, words].argmax(-1), torch.tensor(NOMINAL_TAGS))
    nouns, heads = torch.where(is_marker, arcs[rows, words].argmax(-1), words), pins[rows, words]
    usable = torch.where(is_marker, nouns > words, is_noun) & ((heads < words) | (heads > nouns))
    return -(arcs[rows, nouns, heads] * usable).sum()
