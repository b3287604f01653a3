"""Fits the few weights of `combined`, on sentences that no network has trained on."""

import logging
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial

import numpy as np
from scipy import optimize

from ppattach.choice import Chooser
from ppattach.evaluation.cases import gold_cases, overlap, span_of
from ppattach.evaluation.quadruples import Quadruple, cut_quadruples, read_quadruples
from ppattach.evidence.opening import Evidence
from ppattach.methods.calvo_gelbukh import exact_phrases
from ppattach.methods.combined import phrase_lifts, softmax
from ppattach.methods.english import ENGLISH
from ppattach.methods.ratios import ratios
from ppattach.methods.signals import COUNTS, signals
from ppattach.packs.pack import find_pack, position_pack
from ppattach.packs.profile import Profile, load_profile
from ppattach.parsing.choosing import parser_for
from ppattach.parsing.position import PositionParser
from ppattach.phrases.finding import find_phrases, word_order
from ppattach.records.batch import Batch
from ppattach.records.parse import Parse, Tree
from ppattach.records.phrases import Phrase, Phrases
from ppattach.text.tokens import Tokeniser
from training.algebra import fit_softmax
from training.contrasts import contrasts
from training.data import data_folder, dictionary, work_folder
from training.pack import seal, write_record
from training.position import LENDERS
from training.treebanks import tagged, tuning_set

CONTRAST_IMPORTANCE = 0.5
# No labelled text of a user's domain exists to fit these on. A shift in how often a head takes
# a marker would count in full if the counts were gold; they are our own parses, so it counts less.
OWN = {"own_pair": 0.5, "own_triple": 0.25}

Answer = tuple[Phrase, int | None, float]  # the right word if it is a candidate, and its importance


@dataclass
class Sample:
    evidence: Evidence
    parse: Parse
    answers: list[Answer]

    @property
    def phrases(self) -> list[Phrase]:
        return [phrase for phrase, _, _ in self.answers]

    @property
    def sizes(self) -> np.ndarray:
        return np.array([len(phrase.candidates) for phrase in self.phrases])

    @property
    def marks(self) -> np.ndarray:
        return np.array(
            [weight * (w == right) for p, right, weight in self.answers for w in p.candidates]
        )

    def columns(self, names: tuple[str, ...]) -> np.ndarray:
        values = signals(self.parse, self.phrases, self.evidence, names).values
        return np.stack([values[name] for name in names], 1)


def fit_weights(code: str) -> None:
    sample, profile = text_sample(code), load_profile(code)
    phrases = _phrase_weight(sample)
    weights = {"text": fit(sample, COUNTS) | OWN | phrases}
    if not profile.head_final:
        sample = quadruple_sample(code)
        weights["choose"] = fit(sample, COUNTS) | OWN | _phrase_weight(sample)
    _write(code, weights)
    if code in LENDERS:
        own = {name: weight / 2 for name, weight in OWN.items()}
        _write(LENDERS[code], {"text": fit(packless_sample(code), ENGLISH) | own | phrases})


def _write(pack: str, weights: dict[str, dict[str, float]]) -> None:
    logging.info("%s: %s", pack, weights)
    write_record(pack, "weights.json", weights)
    seal(pack)


def fit(sample: Sample, chosen: tuple[str, ...]) -> dict[str, float]:
    """A signal whose weight is near 0 is left out."""
    names = ("structure", *chosen)
    matrix = sample.columns(names)
    weights = fitted(names, matrix, sample.sizes, sample.marks)
    weights *= _temperature(matrix @ weights, sample)
    return {
        name: round(w, 3) for name, w in zip(names, weights.tolist(), strict=True) if abs(w) >= 0.05
    }


def fitted(
    names: Sequence[str], matrix: np.ndarray, sizes: np.ndarray, marks: np.ndarray
) -> np.ndarray:
    """Evidence may not count against a head."""
    bounds = [(None if name == "verb" else 0, None) for name in names]
    return fit_softmax(matrix, sizes, marks, penalty=8.0, bounds=bounds)


def _temperature(scores: np.ndarray, sample: Sample) -> float:
    """The scale that makes the top probability honest, also where no candidate is right."""
    sizes, starts = sample.sizes, np.cumsum(sample.sizes) - sample.sizes
    is_top = scores == np.repeat(np.maximum.reduceat(scores, starts), sizes)
    right = np.add.reduceat(sample.marks * is_top, starts) > 0
    importance = [weight for _, _, weight in sample.answers]

    def loss(scale: float) -> float:
        top = np.maximum.reduceat(softmax(scale * scores, sizes), starts)
        return float((top - right) ** 2 @ importance)

    return optimize.minimize_scalar(loss, bounds=(0.3, 2), method="bounded").x


def _phrase_weight(sample: Sample) -> dict[str, float]:
    """What exact phrases from a user's source are worth, going by the pack's own table."""
    profile, source = sample.evidence.profile, sample.evidence.phrases()[0]
    if profile.head_final:
        return {}
    found = ratios(sample.parse, sample.phrases, source, partial(exact_phrases, profile=profile))
    lifts = np.concatenate(
        [phrase_lifts(f) if f else np.zeros(n) for f, n in zip(found, sample.sizes, strict=True)]
    )
    # Against structure alone: a user's source is new text, unlike the pack's two tables.
    matrix = np.stack([sample.columns(("structure",))[:, 0], lifts], 1)
    weights = fitted(("structure", "phrases"), matrix, sample.sizes, sample.marks)
    return {"phrases": round(float(weights[1]), 3)}


def text_sample(code: str) -> Sample:
    """The tuning treebank from raw text, and the tuning contrasts."""
    profile, golds, pairs = load_profile(code), tuning_set(code), contrasts(code, "tune")
    tokeniser = Tokeniser(profile)
    batch = Batch([*(tokeniser.sentence(g.text) for g in golds), *(p.sentence for p in pairs)])
    phrases = find_phrases(parser_for(profile)(batch), word_order(profile))
    answers = _treebank_answers(phrases, golds, profile)
    for phrase in (phrase for phrase in phrases.items if phrase.sentence >= len(golds)):
        pair, extent = pairs[phrase.sentence - len(golds)], batch.extents[phrase.sentence]
        if phrase.noun == extent[pair.noun]:
            answers.append((phrase, extent[pair.head], CONTRAST_IMPORTANCE))
    return Sample(Evidence(profile, find_pack(profile)), phrases.parse, answers)


def packless_sample(code: str) -> Sample:
    """The tuning treebank's tags, read as if the language had no pack."""
    profile = replace(load_profile(code), path=work_folder(code) / "profile.toml")
    golds, parser = tuning_set(code), PositionParser(profile, position_pack(profile))
    phrases = find_phrases(parser(Batch(map(tagged, golds))), word_order(profile))
    evidence = Evidence(profile, None, dictionary=dictionary(code))
    return Sample(evidence, phrases.parse, _treebank_answers(phrases, golds, profile))


def _quadruples(code: str) -> list[Quadruple]:
    """English has a development list. Spanish ones come from the tuning treebank and contrasts."""
    if code == "en":
        return list(read_quadruples(data_folder() / "benchmarks" / "rrr-devset.txt"))
    profile = load_profile(code)
    found = [quadruple for gold in tuning_set(code) for quadruple in cut_quadruples(gold, profile)]
    for pair in contrasts(code, "tune"):
        places = (*sorted((pair.head, pair.rival)), pair.marker, pair.noun)
        found.append(Quadruple(*(pair.sentence.forms[w] for w in places), pair.head < pair.rival))
    return found


def quadruple_sample(code: str) -> Sample:
    profile, found = load_profile(code), _quadruples(code)
    choices = [([(q.verb, "VERB"), (q.object, "NOUN")], q.marker, q.noun) for q in found]
    parse, phrases = Chooser(profile, parser_for(profile), None).phrases(choices)
    answers = [
        (phrase, (min if quadruple.to_verb else max)(phrase.candidates), 1.0)
        for quadruple, phrase in zip(found, phrases, strict=True)
    ]
    return Sample(Evidence(profile, find_pack(profile)), parse, answers)


def _treebank_answers(phrases: Phrases, golds: list[Tree], profile: Profile) -> list[Answer]:
    """The batch starts with the gold sentences."""
    parse, answers = phrases.parse, []
    cases = [list(gold_cases(gold, profile)) for gold in golds]
    for phrase in (phrase for phrase in phrases.items if phrase.sentence < len(golds)):
        key = span_of(parse, phrase.noun if profile.head_final else phrase.marker_first)
        if case := next((c for c in cases[phrase.sentence] if overlap(key, c.key)), None):
            right = (w for w in phrase.candidates if overlap(span_of(parse, w), case.head))
            answers.append((phrase, next(right, None), 1.0))
    return answers
