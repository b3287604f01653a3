"""Signals from the shape of the tree. A parser scores each arc alone, and so misses these."""

from collections import Counter
from collections.abc import Collection, Sequence

import numpy as np

from ppattach.methods.association import Floats
from ppattach.records.parse import Parse
from ppattach.records.phrases import Phrase


def _distance(parse: Parse, phrases: Sequence[Phrase]) -> Floats:
    """The log of the number of words from the phrase to the head."""
    spans = ((phrase.first, phrase.last, phrase.candidates) for phrase in phrases)
    return np.log(
        [first - h if h < first else h - last for first, last, heads in spans for h in heads]
    )


def _crossing(parse: Parse, phrases: Sequence[Phrase]) -> Floats:
    """Whether a word under the arc has its head outside it."""
    found = []
    for phrase in phrases:
        for head in phrase.candidates:
            start, end = sorted((phrase.leader, head))
            inside = parse.heads[start + 1 : end]
            found.append(bool(inside) and (min(inside) < start or max(inside) > end))
    return np.array(found, float)


def _repeated(parse: Parse, phrases: Sequence[Phrase]) -> Floats:
    """Whether the head has another phrase with this marker: a verb has one ergative."""
    arcs = {(phrase.leader, phrase.marker) for phrase in phrases}
    taken = Counter((parse.heads[leader], marker) for leader, marker in arcs)
    return np.array(
        [
            taken[head, phrase.marker] > (parse.heads[phrase.leader] == head)
            for phrase in phrases
            for head in phrase.candidates
        ],
        float,
    )


SHAPE = {"distance": _distance, "crossing": _crossing, "repeated": _repeated}


def shape_signals(
    parse: Parse, phrases: Sequence[Phrase], names: Collection[str]
) -> dict[str, Floats]:
    return {name: signal(parse, phrases) for name, signal in SHAPE.items() if name in names}
