"""The large model labels raw text for the small network to learn from."""

import logging
import math
import time
from collections.abc import Iterable
from dataclasses import replace
from functools import cached_property
from hashlib import sha256
from pathlib import Path
from typing import Any

import numpy as np
import orjson
import torch

from ppattach.errors import PpattachError
from ppattach.packs.model import LARGE, find_model
from ppattach.packs.profile import Profile
from ppattach.streams import batched
from ppattach.train.batches import by_length
from ppattach.train.examples import KINDS, Example
from ppattach.train.fast.corpora import Texts
from ppattach.train.fast.imitation import imitations
from ppattach.train.fast.sampling import Sampler, samples
from ppattach.train.fast.settings import IMITATIONS, TEXT, FastRecipe
from ppattach.train.job import Job
from ppattach.train.large.network import LargeNetwork
from ppattach.train.large.restoring import restored
from ppattach.train.targets import targets
from ppattach.train.tuning import device_of

logger = logging.getLogger(__name__)
_LABELLING_TIME = 0.6  # the share of a limited time by which it ends
_SECONDS_BETWEEN_REPORTS = 60
_FEWEST_SENTENCES = 20
_BATCH_SIZE = 400
_OPTIONS = 4

Labels = dict[str, Any]  # arrays, each with a row for each word of a chunk


def with_taught_text(job: Job[FastRecipe], texts: Texts) -> Job[FastRecipe]:
    """The job with more sources: the teacher's trees for a sample of the texts, and imitations."""
    settings, profile = job.recipe.teaching, job.places.profile(job.recipe.language)
    if not settings.words:
        return job
    name = LARGE if settings.teacher == LARGE else job.places.recipe / settings.teacher
    teacher = Teacher(profile, name, job.workshop.folder / "labels")
    sampler = Sampler(profile, range(settings.min_words, job.recipe.learning.max_words + 1))
    job = _with_source(job, TEXT, samples(texts, settings.words, sampler), teacher)
    if job.recipe.imitating:
        written = (list(sampler.shuffled(text)) for text in imitations(job, job.recipe.imitating))
        job = _with_source(job, IMITATIONS, written, teacher)
    return job


def _with_source(
    job: Job[FastRecipe], name: str, sample: Iterable[list[Example]], teacher: "Teacher"
) -> Job[FastRecipe]:
    settings = job.recipe.teaching
    examples: list[Example] = []
    for chunk in (c for text in sample for c in batched(text, len, settings.chunk_words)):
        examples += teacher.taught(chunk, settings.temperature)
        if job.clock.used() >= _LABELLING_TIME:
            break
    if len(examples) < _FEWEST_SENTENCES:
        raise PpattachError(
            f"the text has only {len(examples)} sentences that may hold a phrase in "
            f"{job.places.profile(job.recipe.language).name}; check the language, or give more text"
        )
    every = max(sum(map(len, examples)) // settings.tuning_words, 10)
    return replace(job, material=job.material.with_source(name, examples, every))


class Teacher:
    """It keeps its labels in files named by a hash of their text, so none is made twice."""

    def __init__(self, profile: Profile, name: str | Path, folder: Path) -> None:
        part = find_model(profile, name).large
        if part is None:
            raise PpattachError(f"the teacher '{name}' is not a large model; use '{LARGE}'")
        self._profile, self._part, self._folder = profile, part, folder
        self._words, self._reported = 0, -math.inf
        folder.mkdir(parents=True, exist_ok=True)

    def taught(self, chunk: list[Example], temperature: float) -> list[Example]:
        """The same examples, now with the teacher's trees."""
        self._words += sum(map(len, chunk))
        if not (path := self._path(chunk)).exists():
            np.savez(draft := path.with_suffix(".draft.npz"), **self._labels(chunk))
            draft.replace(path)
            if time.monotonic() - self._reported >= _SECONDS_BETWEEN_REPORTS:
                self._reported = time.monotonic()
                logger.info("labels: the large model has read %s words", f"{self._words:,}")
        with np.load(path) as labels:
            self._fill(chunk, dict(labels), temperature)
        return chunk

    def _path(self, chunk: list[Example]) -> Path:
        words = [(example.forms, example.starts, example.ends) for example in chunk]
        key = orjson.dumps([self._part.manifest["checksums"]["tensors.npz"], words])
        return self._folder / f"{sha256(key).hexdigest()[:16]}.npz"

    @cached_property
    def _network(self) -> LargeNetwork:
        return restored(self._part)

    @torch.inference_mode()
    def _labels(self, chunk: list[Example]) -> Labels:
        network, sizes = self._network, np.array(list(map(len, chunk)))
        firsts = sizes.cumsum() - sizes
        heads = np.zeros((sizes.sum(), _OPTIONS), np.int16)
        chances = np.zeros((sizes.sum(), _OPTIONS), np.float16)
        labels = np.zeros((sizes.sum(), len(KINDS)), np.int16)
        lengths = list(map(network.length, chunk))
        for numbers in by_length(range(len(chunk)), lengths.__getitem__, _BATCH_SIZE):
            batch = [chunk[n] for n in numbers]
            wanted = targets(batch, network.inventory, device_of(network))
            scores = network(batch, wanted)
            rows = np.concatenate([firsts[n] + np.arange(sizes[n]) for n in numbers])
            best = scores.arcs[wanted.present].exp().topk(min(_OPTIONS, scores.arcs.shape[2]))
            kept = slice(best.values.shape[1])
            heads[rows, kept], chances[rows, kept] = best.indices.cpu(), best.values.cpu()
            found = [kind[wanted.present].argmax(-1) for kind in scores.labels]
            labels[rows] = torch.stack(found, -1).cpu()
        return {"heads": heads, "chances": chances, "labels": labels}

    def _fill(self, chunk: list[Example], labels: Labels, temperature: float) -> None:
        chances = labels["chances"].astype(np.float32) ** (1 / temperature)
        chances /= chances.sum(1, keepdims=True)
        heads = labels["heads"] * (chances > 0)  # a short sentence's last options are padding
        columns = {
            kind: np.array(self._part.labels[kind], object)[found].tolist()
            for kind, found in zip(KINDS, labels["labels"].T, strict=True)
        }
        first = 0
        for example in chunk:
            words, first = slice(first, first + len(example)), first + len(example)
            example.heads, example.chances = heads[words], chances[words]
            example.labels = {kind: column[words] for kind, column in columns.items()}
            example.mark_phrases(self._profile.head_final)
