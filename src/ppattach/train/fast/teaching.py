"""The large model labels raw text for the small network to learn from."""

import gzip
import logging
import random
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from sys import intern
from typing import Any

import numpy as np
import orjson

from ppattach.errors import PpattachError
from ppattach.packs.model import LARGE, Model, find_model
from ppattach.packs.profile import Profile
from ppattach.packs.writing import write_record
from ppattach.parsing.choosing import parser_for
from ppattach.parsing.parser import Parser
from ppattach.records.batch import Batch
from ppattach.records.parse import ROOT
from ppattach.records.sentence import Sentence
from ppattach.streams import batched
from ppattach.text.blocks import Layout
from ppattach.text.reader import Reader
from ppattach.train.examples import KINDS, Example, unlabelled
from ppattach.train.fast.corpora import Corpora
from ppattach.train.fast.settings import FastRecipe
from ppattach.train.job import Job

logger = logging.getLogger(__name__)
_CHUNK_WORDS = 50_000  # in one file, so that a killed run loses little


def taught_examples(job: Job[FastRecipe], corpora: Corpora, profile: Profile) -> list[Example]:
    settings, teacher = job.recipe.teaching, _teacher(job, profile)
    chosen = [settings.words, settings.min_words, job.recipe.learning.max_words]
    inputs = [corpora.inputs, chosen, teacher.manifests]
    stage = job.workshop.stage("labels", inputs, partial(_label, job, corpora, teacher))
    chunks = (orjson.loads(gzip.decompress(f.read_bytes())) for f in sorted(stage.glob("*.gz")))
    return [_example(row, profile, settings.temperature) for chunk in chunks for row in chunk]


def _teacher(job: Job[FastRecipe], profile: Profile) -> Model:
    """Without the present fast pack, so that a rebuild owes nothing to the pack before it."""
    name = job.recipe.teaching.teacher
    part = find_model(profile, name if name == LARGE else job.places.recipe / name).large
    if part is None:
        raise PpattachError(f"the teacher '{name}' is no part of the large model; use '{LARGE}'")
    return Model(profile, None, part)


def _label(job: Job[FastRecipe], corpora: Corpora, teacher: Model, folder: Path) -> None:
    parser = parser_for(teacher)
    chunks = list(batched(_sample(job.recipe, corpora, teacher.profile), len, _CHUNK_WORDS))
    for number, chunk in enumerate(chunks, 1):
        if not (path := folder / f"{number:05}.json.gz").exists():
            write_record(draft := path.with_name("draft.json.gz"), list(_rows(parser, chunk)))
            draft.replace(path)
            logger.info("labels: %d of %d files", number, len(chunks))


def _sample(recipe: FastRecipe, corpora: Corpora, profile: Profile) -> Iterator[Sentence]:
    """Random sentences, none twice. Small corpora go first, and the rest make up their lack."""
    reader, wanted = Reader(profile), recipe.teaching.words
    sizes = {file: sum(map(len, corpora.paragraphs(file))) ** 0.5 for file in corpora.files}
    seen: set[str] = set()
    for file in sorted(sizes, key=sizes.__getitem__):
        left = wanted - wanted * sizes[file] / (sum(sizes.values()) or 1)
        del sizes[file]
        paragraphs = list(corpora.paragraphs(file))
        random.Random(0).shuffle(paragraphs)
        for text in (p[a:b] for p in paragraphs for a, b in reader.spans(p, Layout.WRAPPED)):
            if wanted <= left:
                break
            sentence = reader.tokeniser.sentence(text)
            is_usable = recipe.teaching.min_words <= len(sentence) <= recipe.learning.max_words
            if is_usable and text not in seen:
                seen.add(text)
                wanted -= len(sentence)
                yield sentence


def _rows(parser: Parser, sentences: list[Sentence]) -> Iterator[dict[str, object]]:
    parse = parser(Batch(sentences))
    for extent in parse.batch.extents:
        words = slice(extent.start, extent.stop)
        options = parse.options[words]
        heads = np.where(options == ROOT, np.array(extent)[:, None], options) - extent.start
        columns = {
            name: getattr(parse, name)[words] for name in ("forms", "starts", "ends", *KINDS)
        }
        chances = parse.chances[words].astype(float).round(4)
        yield columns | {"heads": heads.tolist(), "chances": chances.tolist()}


def _example(row: dict[str, Any], profile: Profile, temperature: float) -> Example:
    example = unlabelled(list(map(intern, row["forms"])), row["starts"], row["ends"])
    example.labels = {kind: list(map(intern, row[kind])) for kind in KINDS}
    example.heads = np.array(row["heads"], np.int16)
    chances = np.array(row["chances"], np.float32) ** (1 / temperature)
    example.chances = chances / chances.sum(1, keepdims=True)
    example.mark_phrases(profile.head_final)
    return example
