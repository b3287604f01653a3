"""Says how a new pack does, beside the one that it went on from."""

import logging
from collections.abc import Iterator
from statistics import fmean

from ppattach.resolver import Resolver
from ppattach.train.examples import UNKNOWN, Example
from ppattach.train.fast.settings import TEXT
from ppattach.train.sources.reading import Material

logger = logging.getLogger(__name__)


def report(before: Resolver | None, after: Resolver, material: Material) -> None:
    gains = [
        _compare(f"{name}, kept aside", name == TEXT, examples, before, after)
        for name, examples in material.tuning.items()
    ]
    for name, examples in material.training.items():
        if name not in material.tuning:
            _compare(f"{name}, all learnt from", False, examples, before, after)
    if before and not gains:
        logger.warning("Nothing was kept aside, so this may not hold for other sentences.")
    elif before and sum(gains) <= 0:
        logger.warning("The new pack is no better on what was kept aside. Give it more data.")


def _compare(
    name: str, is_taught: bool, examples: list[Example], before: Resolver | None, after: Resolver
) -> float:
    """Logs the accuracies, and returns the gain in points."""
    new = list(_outcomes(after, examples))
    if not new:
        return 0
    now = 100 * fmean(new)
    was = 100 * fmean(_outcomes(before, examples)) if before else now
    figures = f"{was:.1f}% before, {now:.1f}% after" if before else f"{now:.1f}%"
    measure = "agreement with the large model" if is_taught else "accuracy"
    logger.info("%s: %s on %s phrases is %s", name, measure, f"{len(new):,}", figures)
    return now - was


def _outcomes(resolver: Resolver, examples: list[Example]) -> Iterator[bool]:
    """For each phrase whose head is known, whether the resolver gives it that head."""
    answers = resolver.resolve_groups([[example.sentence()] for example in examples])
    for example, found in zip(examples, answers, strict=True):
        heads = {
            word: phrase.head.index
            for phrase in found
            if phrase.head
            for word in (example.word_at(phrase.marker.start), phrase.noun.index)
        }
        for noun in example.phrases.nonzero()[0].tolist():
            yield heads.get(noun) == example.heads[noun, 0]
        for marker in (example.pins != UNKNOWN).nonzero()[0].tolist():
            yield heads.get(marker) == example.pins[marker]
