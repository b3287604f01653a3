"""The default method: a softmax over a weighted sum of structure and evidence.

The weights are the pack's `weights.json`; docs/methods.md says what each signal is.
"""

from collections.abc import Sequence
from functools import partial, reduce
from itertools import chain, islice, repeat

import numpy as np

from ppattach.evidence.opening import Evidence
from ppattach.evidence.phrases.query import CountSource
from ppattach.evidence.triples import Ints
from ppattach.methods.association import Floats, lift
from ppattach.methods.calvo_gelbukh import exact_phrases
from ppattach.methods.ratios import Ratio, ratios
from ppattach.methods.signals import UNCOUNTED, signals
from ppattach.methods.verdict import Option, Verdict, ranked
from ppattach.packs.profile import Profile
from ppattach.records.parse import Parse
from ppattach.records.phrases import Phrase

CONSULT_BELOW = 0.9  # a source of phrase counts is asked only about phrases less sure than this
_CONTENDER = 0.03


def combined(
    parse: Parse, phrases: Sequence[Phrase], evidence: Evidence, weights: dict[str, float]
) -> list[Verdict]:
    values, counts = signals(parse, phrases, evidence, weights)
    terms = {name: weights[name] * values[name] for name in values if name in weights}
    sizes = np.array([len(phrase.candidates) for phrase in phrases])
    # Not np.sum, whose order of adding, and so its last digit, depends on the number of rows.
    scores = reduce(np.add, terms.values())
    before = softmax(reduce(np.add, (terms[name] for name in UNCOUNTED if name in terms)), sizes)
    heads = chain.from_iterable(phrase.candidates for phrase in phrases)
    chances = softmax(scores, sizes).tolist()
    options = map(Option, heads, scores.tolist(), chances, counts, repeat(None), before.tolist())
    verdicts = [Verdict("combined", ranked(list(islice(options, size)))) for size in sizes.tolist()]
    if "phrases" in weights and evidence.without_relations:
        return _consulted(parse, phrases, verdicts, evidence, weights["phrases"])
    return verdicts


def _consulted(
    parse: Parse,
    phrases: Sequence[Phrase],
    verdicts: list[Verdict],
    evidence: Evidence,
    weight: float,
) -> list[Verdict]:
    """Each doubtful phrase is weighed again with the first source that has anything on it."""
    verdicts = list(verdicts)
    doubtful = {
        place: _contenders(phrases[place], verdict)
        for place, verdict in enumerate(verdicts)
        if verdict.options[0].probability < CONSULT_BELOW
    }
    for source in evidence.without_relations:
        for place, found in _hits(parse, doubtful, source, evidence.profile).items():
            verdicts[place] = _reweighed(verdicts[place], found, weight)
            del doubtful[place]
    return verdicts


def softmax(scores: Floats, sizes: Ints) -> Floats:
    """Within each run of rows."""
    starts = sizes.cumsum() - sizes
    odds = np.exp(scores - np.maximum.reduceat(scores, starts).repeat(sizes))
    chances: Floats = odds / np.add.reduceat(odds, starts).repeat(sizes)
    return chances


def phrase_lifts(found: list[Ratio]) -> Floats:
    """Each head's exact-phrase hits, against what its frequency alone would give."""
    hits, totals = np.array([(ratio.hits, ratio.total) for ratio in found], float).T
    return np.clip(lift(hits, totals * hits.sum() / max(totals.sum(), 1)), -3, 3)


def _hits(
    parse: Parse, phrases: dict[int, Phrase], source: CountSource, profile: Profile
) -> dict[int, list[Ratio]]:
    """The exact-phrase counts of those phrases that the source has anything on."""
    found = ratios(parse, list(phrases.values()), source, partial(exact_phrases, profile=profile))
    return {
        place: counts
        for place, counts in zip(phrases, found, strict=True)
        if counts and any(ratio.hits for ratio in counts)
    }


def _contenders(phrase: Phrase, verdict: Verdict) -> Phrase:
    options = [option for option in verdict.options[:3] if option.probability > _CONTENDER]
    return phrase._replace(candidates={option.word: option.probability for option in options})


def _reweighed(verdict: Verdict, found: list[Ratio], weight: float) -> Verdict:
    """`found` has the counts of the verdict's first few options."""
    scores = np.array([option.score for option in verdict.options])
    scores[: len(found)] += weight * phrase_lifts(found)
    chances = softmax(scores, np.array([len(scores)]))
    hits = {ratio.word: [count for count in ratio.evidence if count.count] for ratio in found}
    options = [
        option._replace(
            score=score, probability=chance, evidence=[*option.evidence, *hits.get(option.word, ())]
        )
        for option, score, chance in zip(
            verdict.options, scores.tolist(), chances.tolist(), strict=True
        )
    ]
    return verdict._replace(options=ranked(options))
