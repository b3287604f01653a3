"""Trains the small network that a pack carries."""

import random

import numpy as np
import torch

from ppattach.packs.lexicon import dequantised
from ppattach.packs.profile import Profile, load_profile
from ppattach.records.parse import Tree
from ppattach.text.tokens import Tokeniser
from training.contrasts import Contrast, contrasts
from training.data import RECIPES, work_folder
from training.encoding import doubtful_sets, raw_sets
from training.examples import (
    CASE,
    PHRASE_WEIGHT,
    RELATION,
    TAG,
    Example,
    emphasised,
    from_gold,
    unlabelled,
)
from training.fitting import Course, fit
from training.labels import LABELS
from training.model import Network
from training.teacher import labelled
from training.treebanks import retokenised, training_sets, tuning_set
from training.vectors import load_vectors


def new_student(levels: np.ndarray, dropout: float = 0) -> Network:
    torch.manual_seed(0)
    return Network(dequantised(levels), hidden=96, layers=3, dropout=dropout)


def train_student(code: str) -> None:
    """Where a second round follows, this one stops before it has learnt its text by heart."""
    recipe = RECIPES[code]
    course = _course(
        code, labelled(code, raw_sets(code), recipe.temperature), recipe.student_words, 3e-3
    )
    course.stop = recipe.first_round
    fit(
        new_student(load_vectors(code)[1], recipe.dropout), course, work_folder(code) / "student.pt"
    )


def refine_student(code: str) -> None:
    """Go on from the first student, with the doubtful sentences added."""
    if words := RECIPES[code].refining_words:
        examples = labelled(code, doubtful_sets(code), 1.6) + labelled(
            code, raw_sets(code) | doubtful_sets(code), 1.6
        )
        course, folder = _course(code, examples, words, 1.6e-3), work_folder(code)
        course.imitation = 2
        fit(
            new_student(load_vectors(code)[1], 0.15),
            course,
            folder / "refined.pt",
            folder / "student.pt",
        )


def _course(code: str, taught: list[Example], words: int, rate: float) -> Course:
    profile, rng = load_profile(code), random.Random(0)
    tokeniser = Tokeniser(profile)
    gold = [sentence for found in training_sets(code).values() for sentence in found]
    # Once in our words, and once in the treebank's, which is how CoNLL-U input arrives.
    examples = _gold([retokenised(s, tokeniser) for s in gold], profile) + _gold(gold, profile)
    examples += taught
    examples += [_from_contrast(c, profile.head_final, rng) for c in contrasts(code, "train")]
    tuning = _gold([retokenised(s, tokeniser) for s in tuning_set(code)], profile)
    return Course(load_vectors(code)[0], examples, tuning, profile.head_final, words, 1200, rate)


def _gold(sentences: list[Tree], profile: Profile) -> list[Example]:
    return [emphasised(from_gold(sentence), profile.head_final) for sentence in sentences]


def _from_contrast(contrast: Contrast, head_final: bool, rng: random.Random) -> Example:
    """Only the arcs and tags that the frame gives are targets."""
    example = unlabelled(contrast.sentence.forms[: -1 if rng.random() < 0.1 else None])
    example.heads[contrast.noun, 0], example.weights[contrast.noun, 0] = (
        contrast.head,
        PHRASE_WEIGHT,
    )
    verb, other = sorted((contrast.head, contrast.rival))
    example.labels[verb, TAG] = LABELS["tags"].index("VERB")
    if not head_final:
        for word, head in ((other, verb), (contrast.marker, contrast.noun)):
            example.heads[word, 0], example.weights[word, 0] = head, 1
        example.labels[contrast.marker, RELATION] = CASE
        example.labels[contrast.noun, RELATION] = LABELS["relations"].index(
            "obl" if contrast.head == verb else "nmod"
        )
    return example
