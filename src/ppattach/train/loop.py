"""The training loop. Each phase is a stage, which a killed run takes up at its last checkpoint."""

import logging
import time
from dataclasses import dataclass, field
from functools import partial
from itertools import chain
from pathlib import Path
from typing import Any

import torch
from torch import Tensor, nn

from ppattach.errors import PpattachError
from ppattach.train.batches import plan
from ppattach.train.clock import Clock
from ppattach.train.examples import Example, digest
from ppattach.train.loss import total_loss
from ppattach.train.precision import best_device
from ppattach.train.scorer import Network
from ppattach.train.settings import Learning, Phase
from ppattach.train.sources.reading import Material
from ppattach.train.stages import Workshop
from ppattach.train.targets import Inventory, take_inventory, targets
from ppattach.train.tuning import Tally, device_of, tally

logger = logging.getLogger(__name__)
CHECKPOINT, BEST = "checkpoint.pt", "best.pt"
SECONDS_BETWEEN_CHECKPOINTS = 60
_LEAST_TIME = 0.05  # as a share of the clock's


@dataclass(frozen=True)
class Course:
    phases: list[Phase]
    learning: Learning
    material: Material
    clock: Clock = field(default_factory=Clock)
    until: float = 1  # the share of the clock's time by which a phase ends, done or not
    pull: float = 0  # a decay towards the weights that a phase starts from

    def inventory(self) -> Inventory:
        """From the first phase alone, so that a later one can be added without undoing it."""
        sources = (self.material.training[name] for name in self.phases[0].passes)
        return take_inventory(chain.from_iterable(sources), self.learning)


def train(network: Network, design: object, course: Course, workshop: Workshop) -> Path:
    """Leaves the network with its best weights, and returns the last stage.

    `design` is whatever settles the network's shape and its first weights.
    """
    network.to(best_device())
    _check_styles(network.inventory, course)
    previous: Path | None = None
    for number, phase in enumerate(course.phases, 1):
        material = course.material
        tuning = {n: e for n, e in material.tuning.items() if _is_checked(n, phase, material)}
        inputs = {
            "start": previous or [design, network.inventory, course.learning],
            "phase": phase,
            "training": {name: digest(material.training[name]) for name in phase.passes},
            "tuning": {name: digest(examples) for name, examples in tuning.items()},
        }
        build = partial(_run_phase, network, course, number, tuning, previous)
        previous = workshop.stage(f"phase{number}", inputs, build)
    assert previous is not None
    network.load_state_dict(_load(previous / BEST)["weights"], strict=False)
    network.eval()
    return previous


def _check_styles(inventory: Inventory, course: Course) -> None:
    material = course.material
    for name, examples in chain(material.training.items(), material.tuning.items()):
        if examples and examples[0].style not in inventory.styles:
            raise PpattachError(f"the style of '{name}' is not in the first phase; add it there")


def _is_checked(name: str, phase: Phase, material: Material) -> bool:
    """A source that only a later phase adds leaves the earlier ones as they were."""
    return name in phase.passes or name not in material.training


def _run_phase(
    network: Network,
    course: Course,
    number: int,
    tuning: dict[str, list[Example]],
    previous: Path | None,
    folder: Path,
) -> None:
    phase = course.phases[number - 1]
    batches = plan(
        course.phases[:number], course.material.training, network.length, course.learning
    )
    trainer, first = _Trainer(network, course.learning, course.pull), 0
    if (folder / CHECKPOINT).exists():
        first = trainer.restore(folder / CHECKPOINT)
    elif previous:
        trainer.restore(previous / CHECKPOINT)
    progress = _Progress(f"phase{number}", batches, first)
    begun = course.clock.used()
    for step in range(first + 1, len(batches) + 1):
        # If time is short, the rate falls with it, so a phase that is cut still cools down.
        hurry = (course.clock.used() - begun) / max(course.until - begun, _LEAST_TIME)
        rate = _rate(phase, max((step - 0.5) / len(batches), min(hurry, 1)))
        progress.losses.append(trainer.step(batches[step - 1], rate))
        is_check = hurry >= 1 or step * phase.checks % len(batches) < phase.checks
        if is_check:
            _keep_if_best(network, tuning, folder / BEST)
        if is_check or progress.is_due():
            trainer.save(folder / CHECKPOINT, step)
            progress.report(step, hurry)
        if hurry >= 1:
            break


def _rate(phase: Phase, progress: float) -> float:
    rising = progress / phase.warm_up if phase.warm_up else 1
    falling = (1 - progress) / phase.cool_down if phase.cool_down else 1
    return phase.rate * min(rising, 1, falling)


def _keep_if_best(network: Network, tuning: dict[str, list[Example]], path: Path) -> None:
    tallies = {name: tally(network, examples) for name, examples in tuning.items()}
    total = Tally(sum(t.right for t in tallies.values()), sum(t.phrases for t in tallies.values()))
    parts = ", ".join(f"{name} {found.accuracy:.1f}" for name, found in tallies.items())
    logger.info("tuning phrases right: %.2f%% (%s)", total.accuracy, parts)
    if not path.exists() or total.right >= _load(path)["right"]:
        _save({"weights": _trained_weights(network), "right": total.right}, path)


def _trained_weights(network: nn.Module) -> dict[str, Tensor]:
    return {name: w.detach() for name, w in network.named_parameters() if w.requires_grad}


class _Trainer:
    def __init__(self, network: Network, learning: Learning, pull: float) -> None:
        self.network, self.learning, self.pull = network, learning, pull
        self.weights = [weight for weight in network.parameters() if weight.requires_grad]
        self.anchors = [(weight, weight.detach().clone()) for weight in self.weights if pull]
        self.optimiser = torch.optim.AdamW(
            self.weights, betas=(0.9, 0.98), weight_decay=learning.weight_decay, fused=True
        )

    def step(self, examples: list[Example], rate: float) -> float:
        self.network.train()
        self.network.zero_grad()
        wanted = targets(examples, self.network.inventory, device_of(self.network))
        loss = total_loss(self.network(examples, wanted), wanted, self.learning)
        loss = loss / self.learning.batch_size
        loss.backward()
        nn.utils.clip_grad_norm_(self.weights, 1.0)
        self.optimiser.param_groups[0]["lr"] = rate
        self.optimiser.step()
        for weight, first in self.anchors:
            weight.detach().lerp_(first, rate * self.pull)
        return loss.item()

    def save(self, path: Path, step: int) -> None:
        state = {
            "step": step,
            "weights": _trained_weights(self.network),
            "optimiser": self.optimiser.state_dict(),
            "random": torch.get_rng_state(),
        }
        _save(state, path)

    def restore(self, path: Path) -> int:
        state = _load(path)
        self.network.load_state_dict(state["weights"], strict=False)
        self.optimiser.load_state_dict(state["optimiser"])
        torch.set_rng_state(state["random"])
        return int(state["step"])


class _Progress:
    def __init__(self, name: str, batches: list[list[Example]], first: int) -> None:
        self.name, self.first = name, first
        self.words = [sum(map(len, batch)) for batch in batches]
        self.start = self.reported = time.monotonic()
        self.losses: list[float] = []

    def is_due(self) -> bool:
        return time.monotonic() - self.reported >= SECONDS_BETWEEN_CHECKPOINTS

    def report(self, step: int, hurry: float) -> None:
        self.reported = time.monotonic()
        speed = sum(self.words[self.first : step]) / (self.reported - self.start)
        seconds = sum(self.words[step:]) / speed
        if hurry:
            seconds = min(seconds, (self.reported - self.start) * max(1 / hurry - 1, 0))
        logger.info(
            "%s: %d%% of %s words, loss %.3f, %d words a second, %d minutes left",
            self.name,
            100 * step // len(self.words),
            f"{sum(self.words):,}",
            sum(self.losses) / len(self.losses),
            speed,
            round(seconds / 60),
        )
        self.losses = []


def _save(state: dict[str, Any], path: Path) -> None:
    draft = path.with_suffix(".draft")
    torch.save(state, draft)
    draft.replace(path)


def _load(path: Path) -> dict[str, Any]:
    state: dict[str, Any] = torch.load(path, map_location="cpu", weights_only=True)
    return state
