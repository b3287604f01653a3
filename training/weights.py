"""Fits the few weights of `combined`, on sentences that no network has trained on."""

import logging
from dataclasses import dataclass, replace
from functools import partial

import numpy as np
from scipy import optimize

from ppattach.choice import questions_of
from ppattach.evaluation.cases import gold_cases, overlap, span_of
from ppattach.evaluation.quadruples import Quadruple, cut_quadruples, read_quadruples
from ppattach.evidence.opening import Evidence
from ppattach.methods.calvo_gelbukh import exact_phrases
from ppattach.methods.combined import phrase_lifts, softmax
from ppattach.methods.ratios import ratios
from ppattach.methods.signals import COUNTS, ENGLISH, SIMILAR, signals
from ppattach.methods.verdict import Question
from ppattach.packs.profile import load_profile
from ppattach.parsing.analyser import Analyser
from ppattach.text.tokens import Tokeniser
from training.algebra import fit_softmax
from training.contrasts import contrasts
from training.data import RECIPES, data_folder, dictionary, work_folder
from training.pack import seal, write_record
from training.position import LENDERS
from training.treebanks import tuning_set

CONTRAST_IMPORTANCE = 0.5
# No labelled text of a user's domain exists to fit these on. A shift in how often a head takes
# a marker would count in full if the counts were gold; they are our own parses, so it counts less.
OWN = {"own_pair": 0.5, "own_triple": 0.25}


@dataclass
class Sample:
    analyser: Analyser
    evidence: Evidence
    questions: list[Question]
    answers: list[int | None]  # the right word, if it is a candidate
    importance: list[float]

    def columns(self, names: tuple[str, ...]) -> np.ndarray:
        values = signals(self.questions, self.evidence, self.analyser.network, names).values
        return np.stack([values[name] for name in names], 1)

    @property
    def sizes(self) -> np.ndarray:
        return np.array([len(phrase.candidates) for _, phrase in self.questions])

    @property
    def marks(self) -> np.ndarray:
        rows = zip(self.questions, self.answers, self.importance, strict=True)
        return np.array(
            [
                weight * (word == answer)
                for q, answer, weight in rows
                for word in q.phrase.candidates
            ]
        )


def fit_weights(code: str) -> None:
    sample = text_sample(code)
    text = fit(sample, COUNTS + SIMILAR + (ENGLISH if RECIPES[code].english_helps else ()))
    weights = {"text": text | OWN | _phrase_weight(sample)}
    if not sample.analyser.profile.head_final:
        sample = quadruple_sample(code)
        chosen = fit(sample, COUNTS + SIMILAR)
        weights["choose"] = chosen | OWN | _phrase_weight(sample)
    if code in LENDERS:
        shared = {name: weight for name, weight in weights["text"].items() if name == "phrases"}
        weights["packless"] = (
            fit(packless_sample(code), ENGLISH) | {n: w / 2 for n, w in OWN.items()} | shared
        )
    logging.info("%s: %s", code, weights)
    write_record(code, "weights.json", weights)
    seal(code)


def fit(sample: Sample, chosen: tuple[str, ...]) -> dict[str, float]:
    """Evidence may not count against a head, and a signal whose weight is near 0 is left out."""
    names = ("structure", *chosen)
    matrix, bounds = (
        sample.columns(names),
        [(None if name == "verb" else 0, None) for name in names],
    )
    weights = fit_softmax(matrix, sample.sizes, sample.marks, penalty=8.0, bounds=bounds)
    weights *= _temperature(matrix @ weights, sample)
    return {
        name: round(w, 3) for name, w in zip(names, weights.tolist(), strict=True) if abs(w) >= 0.05
    }


def _temperature(scores: np.ndarray, sample: Sample) -> float:
    """The scale that makes the top probability honest, also where no candidate is right."""
    sizes, starts = sample.sizes, np.cumsum(sample.sizes) - sample.sizes
    is_top = scores == np.repeat(np.maximum.reduceat(scores, starts), sizes)
    right = np.add.reduceat(sample.marks * is_top, starts) > 0

    def loss(scale: float) -> float:
        top = np.maximum.reduceat(softmax(scale * scores, sizes), starts)
        return float((top - right) ** 2 @ sample.importance)

    return optimize.minimize_scalar(loss, bounds=(0.3, 2), method="bounded").x


def _phrase_weight(sample: Sample) -> dict[str, float]:
    """What exact phrases from a user's source are worth, going by the pack's own table."""
    profile = sample.analyser.profile
    if profile.head_final:
        return {}
    found = ratios(
        sample.questions, sample.evidence.phrases()[0], partial(exact_phrases, profile=profile)
    )
    lifts = np.concatenate(
        [phrase_lifts(f) if f else np.zeros(n) for f, n in zip(found, sample.sizes, strict=True)]
    )
    # Against structure alone: a user's source is new text, unlike the pack's two tables.
    matrix = np.stack([sample.columns(("structure",))[:, 0], lifts], 1)
    return {
        "phrases": round(
            float(fit_softmax(matrix, sample.sizes, sample.marks, 8.0, [(0, None)] * 2)[1]), 3
        )
    }


def text_sample(code: str) -> Sample:
    """The tuning treebank from raw text, and the tuning contrasts."""
    analyser = Analyser(load_profile(code))
    sample, tokeniser = (
        Sample(analyser, Evidence(analyser.profile, analyser.pack), [], [], []),
        Tokeniser(analyser.profile),
    )
    golds, pairs = tuning_set(code), contrasts(code, "tune")
    _add_treebank(sample, golds, [tokeniser.sentence(gold.text) for gold in golds])
    analyser.parse([pair.sentence for pair in pairs])
    for pair in pairs:
        for phrase in analyser.phrases(pair.sentence):
            if phrase.noun == pair.noun:
                _add(sample, Question(pair.sentence, phrase), pair.head, CONTRAST_IMPORTANCE)
    return sample


def packless_sample(code: str) -> Sample:
    """The tuning treebank's tags, read as if the language had no pack."""
    profile = replace(load_profile(code), path=work_folder(code) / "profile.toml")
    sample, golds = (
        Sample(Analyser(profile), Evidence(profile, None, dictionary=dictionary(code)), [], [], []),
        tuning_set(code),
    )
    _add_treebank(sample, golds, [replace(gold) for gold in golds])
    return sample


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
    analyser, found = Analyser(load_profile(code)), _quadruples(code)
    evidence = Evidence(analyser.profile, analyser.pack)
    choices = [([(q.verb, "VERB"), (q.object, "NOUN")], q.marker, q.noun) for q in found]
    questions = questions_of(choices, analyser, None)
    pairs = zip(found, questions, strict=True)
    answers = [(min if q.to_verb else max)(question.phrase.candidates) for q, question in pairs]
    return Sample(analyser, evidence, questions, answers, [1.0] * len(found))


def _add_treebank(sample: Sample, golds: list, inputs: list) -> None:
    profile = sample.analyser.profile
    sample.analyser.parse(inputs)
    for gold, sentence in zip(golds, inputs, strict=True):
        keys = [
            (span_of(sentence, p.noun if profile.head_final else p.marker_first), p)
            for p in sample.analyser.phrases(sentence)
        ]
        for case in gold_cases(gold, profile):
            if phrase := next((p for key, p in keys if overlap(key, case.key)), None):
                answer = next(
                    (w for w in phrase.candidates if overlap(span_of(sentence, w), case.head)), None
                )
                _add(sample, Question(sentence, phrase), answer, 1.0)


def _add(sample: Sample, question: Question, answer: int | None, importance: float) -> None:
    sample.questions.append(question)
    sample.answers.append(answer)
    sample.importance.append(importance)
