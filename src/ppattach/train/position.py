"""Builds the pack that places phrases by position, for every language of one word order."""

from collections import Counter
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Literal

import numpy as np
from pydantic import PositiveFloat, PositiveInt
from scipy import sparse

from ppattach.evaluation.cases import gold_cases
from ppattach.evidence.opening import Evidence
from ppattach.methods.english import ENGLISH
from ppattach.packs.pack import Pack
from ppattach.packs.profile import Profile
from ppattach.packs.writing import write_record
from ppattach.parsing.chunks import chunked
from ppattach.parsing.position import PositionParser
from ppattach.parsing.position_features import position_features
from ppattach.phrases.finding import word_order
from ppattach.records.parse import Tree
from ppattach.train.job import Built, Job
from ppattach.train.publishing import assemble
from ppattach.train.regression import fit_softmax
from ppattach.train.samples import Sample, text_sample
from ppattach.train.settings import Recipe
from ppattach.train.sources.reading import training_trees
from ppattach.train.weights import fit
from ppattach.version import VERSION

_COLUMNS = ("forms", "starts", "ends", "lemmas", "tags", "genders", "numbers", "cases")
_NEGLIGIBLE = 0.02


class PositionRecipe(Recipe):
    kind: Literal["position"]
    language: str  # that of the treebanks, which lends its word order
    dictionary: str  # into English, in the data folder
    english: bool = True  # whether `combined` weighs English counts, through a dictionary
    min_uses: PositiveInt = 4  # of a feature
    penalty: PositiveFloat = 2


def build_position(job: Job[PositionRecipe]) -> Built:
    recipe, profile = job.recipe, job.places.profile(job.recipe.language)
    fields: dict[str, object] = {"language": f"marker-{profile.marker_side}"}
    inputs = [VERSION, recipe, job.places.fingerprint(recipe.language), job.treebank_hashes()]
    placing = job.workshop.stage("position", inputs, partial(_fit_position, job, profile))

    def weigh(folder: Path) -> None:
        sample = position_sample(job, Pack(assemble(folder / "pack", [placing], fields), None))
        weights = (
            fit([sample], ENGLISH if recipe.english else (), recipe.weights.calibrating)
            | recipe.weights.fixed
        )
        write_record(folder / "weights.json", {"text": weights})

    dictionary = job.places.hashes(job.places.data, [recipe.dictionary])
    weights = job.workshop.stage("weights", [placing, dictionary, job.weighing_inputs()], weigh)
    return Built([placing, weights], fields)


def position_sample(job: Job[PositionRecipe], pack: Pack) -> Sample:
    """The tuning treebank's tags, read as if the language had no fast pack."""
    profile = job.places.profile(job.recipe.language)
    evidence = Evidence(profile, None, dictionary=job.places.data / job.recipe.dictionary)
    return text_sample(PositionParser(profile, pack), evidence, job.tuning(job.recipe.language))


def _fit_position(job: Job[PositionRecipe], profile: Profile, folder: Path) -> None:
    rows: list[list[str]] = []
    sizes, answers = [], []
    for gold in training_trees(job.recipe.sources, job.places):
        for features, head in _choices(gold, profile):
            rows += features.values()
            sizes.append(len(features))
            answers += [word == head for word in features]
    uses = Counter(name for row in rows for name in row)
    names = [name for name, count in uses.items() if count >= job.recipe.min_uses]
    columns = {name: column for column, name in enumerate(names)}
    cells = [(i, columns[name]) for i, row in enumerate(rows) for name in row if name in columns]
    matrix = sparse.csr_array((np.ones(len(cells)), np.transpose(cells)), (len(rows), len(names)))
    weights = fit_softmax(matrix, np.array(sizes), np.array(answers, float), job.recipe.penalty)
    found = zip(names, weights.round(2).tolist(), strict=True)
    write_record(folder / "position.json.gz", {n: w for n, w in found if abs(w) > _NEGLIGIBLE})


def _choices(gold: Tree, profile: Profile) -> Iterator[tuple[dict[int, list[str]], int]]:
    """For each phrase, the features of its candidates, and the right one."""
    nouns = {case.noun.start for case in gold_cases(gold, profile)}
    chunks = chunked({name: getattr(gold, name) for name in _COLUMNS}, profile.head_final)
    for phrase in word_order(profile).marked(chunks, range(len(chunks))):
        features = position_features(chunks, phrase, profile)
        if gold.starts[phrase.noun] in nouns and gold.heads[phrase.noun] in features:
            yield features, gold.heads[phrase.noun]
