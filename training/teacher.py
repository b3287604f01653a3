"""Trains the teacher on the encoded treebanks, and lets it label the raw text."""

from dataclasses import replace
from functools import cache

import numpy as np
import torch

from ppattach.packs.lexicon import dequantised
from ppattach.packs.profile import load_profile
from ppattach.records.sentence import Sentence
from training.data import RECIPES, work_folder
from training.encoding import encoded
from training.examples import KEPT_HEADS, Example, emphasised, from_gold, unlabelled
from training.fitting import Course, fit, predictions
from training.marginals import marginals
from training.model import Network
from training.prose import marked_prose
from training.treebanks import teacher_sets
from training.vectors import load_vectors


def train_teacher(code: str) -> Network:
    recipe, head_final = RECIPES[code], load_profile(code).head_final
    sets = {
        name: _with_context(code, name, [emphasised(from_gold(s), head_final) for s in sentences])
        for name, sentences in teacher_sets(code).items()
    }
    tuning, examples = sets.pop("tune"), []
    for style, (name, found) in enumerate(sets.items()):
        for example in found:
            example.style = style
        examples += found * (1 if name in recipe.teacher_only else 2)
    if recipe.small_treebanks:
        for name, found in _prose(code).items():
            examples += _with_context(code, name, found)
    torch.manual_seed(0)
    vocabulary, levels = load_vectors(code)
    sample = torch.from_numpy(np.concatenate([e.context for e in examples[:1000]])).float()
    network = Network(
        dequantised(levels), hidden=160, layers=2, dropout=0.3, context=sample.shape[1]
    )
    network.centre, network.spread = sample.mean(0), sample.std(0)
    course = Course(vocabulary, examples, tuning, head_final, recipe.teacher_words, 1000, 2e-3)
    fit(network, course, work_folder(code) / "teacher.pt")
    return network


def labelled(code: str, texts: dict[str, list[Sentence]], temperature: float = 1) -> list[Example]:
    """Encoded text and the marked prose, with the teacher's labels and states."""
    head_final = load_profile(code).head_final
    sets = {name: [unlabelled(s.forms) for s in found] for name, found in texts.items()}
    teacher, features = train_teacher(code), cache(load_vectors(code)[0].features)
    examples = []
    for name, found in (sets | _prose(code)).items():
        path = work_folder(code) / f"{name}.labels.npz"
        if not path.exists():
            np.savez(
                path, **_label(teacher, _with_context(code, name, found), features, head_final)
            )
        with np.load(path) as arrays:
            for column in arrays:
                for example, rows in zip(found, _split(arrays[column], found), strict=True):
                    setattr(example, column, rows)
        examples += [emphasised(_softened(example, temperature), head_final) for example in found]
    return examples


def _softened(example: Example, temperature: float) -> Example:
    """The teacher is too sure of itself, which hides what it thinks of the other heads."""
    weights = example.weights ** (1 / temperature)
    example.weights = weights / weights.sum(1, keepdims=True)
    return example


def _label(
    teacher: Network, examples: list[Example], features, head_final: bool
) -> dict[str, np.ndarray]:
    for example, states, arcs, labels in predictions(teacher, examples, features):
        chances = np.exp(arcs) if head_final else marginals(arcs[None])[0]
        best = np.argsort(-chances, axis=1)[:, :KEPT_HEADS]
        example.heads[:, : best.shape[1]] = best
        example.weights[:, : best.shape[1]] = np.take_along_axis(chances, best, 1)
        example.labels[:], example.states, example.context = labels, states, None
    columns = {
        c: np.concatenate([getattr(e, c) for e in examples])
        for c in ("heads", "weights", "labels", "states")
    }
    columns["states"] = (columns["states"] / columns["states"].std()).astype(np.float16)
    return columns


def _prose(code: str) -> dict[str, list[Example]]:
    return {
        name: [replace(unlabelled(sentence.forms), pins=pins) for sentence, pins in found]
        for name, found in marked_prose(code).items()
    }


def _with_context(code: str, name: str, examples: list[Example]) -> list[Example]:
    vectors = np.asarray(np.load(encoded(code, name), mmap_mode="r"))
    for example, rows in zip(examples, _split(vectors, examples), strict=True):
        example.context = rows
    return examples


def _split(rows: np.ndarray, examples: list[Example]) -> list[np.ndarray]:
    ends = np.cumsum([len(example.forms) for example in examples])
    if ends[-1] != len(rows):
        raise ValueError("the text changed since it was encoded; delete the work folder")
    return np.split(rows, ends[:-1])
