"""The default method: a softmax over a weighted sum of structure and evidence.

The weights are the pack's `weights.json`; docs/methods.md says what each signal is.
"""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial, reduce
from itertools import islice

import numpy as np

from ppattach.evidence.opening import Evidence
from ppattach.evidence.phrases.query import CountSource
from ppattach.methods.association import Floats, lift
from ppattach.methods.calvo_gelbukh import exact_phrases
from ppattach.methods.ratios import Ratio, ratios
from ppattach.methods.signals import signals
from ppattach.methods.verdict import Option, Question, Verdict
from ppattach.packs.profile import Profile
from ppattach.parsing.fast import Network
from ppattach.records.sentence import Phrase

DOUBTFUL = 0.9  # a source of phrase counts is asked only about phrases less sure than this
_CONTENDER = 0.03


def combined(
    questions: Sequence[Question],
    evidence: Evidence,
    network: Network | None,
    weights: dict[str, float],
) -> list[Verdict]:
    if not questions:
        return []
    values, counts = signals(questions, evidence, network, weights)
    # Not np.sum, whose order of adding, and so its last digit, depends on the number of rows.
    scores = reduce(np.add, (weights.get(name, 0) * value for name, value in values.items()))
    chances = softmax(scores, [len(phrase.candidates) for _, phrase in questions])
    columns = zip(scores.tolist(), chances.tolist(), counts, strict=True)
    verdicts = [
        _verdict(
            [
                Option(word, *row)
                for word, row in zip(
                    phrase.candidates, islice(columns, len(phrase.candidates)), strict=True
                )
            ]
        )
        for _, phrase in questions
    ]
    doubtful = [
        (q, v)
        for q, v in zip(questions, verdicts, strict=True)
        if v.options[0].probability < DOUBTFUL
    ]
    for source in evidence.without_relations if "phrases" in weights else ():
        doubtful = _consult(doubtful, source, evidence.profile, weights["phrases"])
    return verdicts


def softmax(scores: Floats, sizes: Sequence[int] | np.ndarray) -> Floats:
    """Within each run of rows."""
    starts = np.cumsum(sizes) - sizes
    odds = np.exp(scores - np.repeat(np.maximum.reduceat(scores, starts), sizes))
    chances: Floats = odds / np.repeat(np.add.reduceat(odds, starts), sizes)
    return chances


def phrase_lifts(found: list[Ratio]) -> Floats:
    """Each head's exact-phrase hits, against what its frequency alone would give."""
    hits, totals = np.array([(ratio.hits, ratio.total) for ratio in found], float).T
    return np.clip(lift(hits, totals * hits.sum() / max(totals.sum(), 1)), -3, 3)


def _verdict(options: list[Option]) -> Verdict:
    return Verdict("combined", sorted(options, key=lambda option: -option.probability))


def _consult(
    doubtful: list[tuple[Question, Verdict]], source: CountSource, profile: Profile, weight: float
) -> list[tuple[Question, Verdict]]:
    """Weigh in one source's exact phrases, and return the questions that it had nothing on."""
    asked = [Question(q.sentence, _contenders(q.phrase, verdict)) for q, verdict in doubtful]
    unanswered = []
    for pair, found in zip(
        doubtful, ratios(asked, source, partial(exact_phrases, profile=profile)), strict=True
    ):
        if found and any(ratio.hits for ratio in found):
            _reweigh(pair[1], found, weight)
        else:
            unanswered.append(pair)
    return unanswered


def _contenders(phrase: Phrase, verdict: Verdict) -> Phrase:
    options = [option for option in verdict.options[:3] if option.probability > _CONTENDER]
    return replace(phrase, candidates={option.word: option.probability for option in options})


def _reweigh(verdict: Verdict, found: list[Ratio], weight: float) -> None:
    for option, ratio, change in zip(
        verdict.options, found, phrase_lifts(found).tolist(), strict=False
    ):
        option.score = (option.score or 0) + weight * change
        option.evidence += [count for count in ratio.evidence if count.count]
    chances = softmax(
        np.array([option.score for option in verdict.options]), [len(verdict.options)]
    )
    for option, chance in zip(verdict.options, chances.tolist(), strict=True):
        option.probability = chance
    verdict.options.sort(key=lambda option: -option.probability)
