"""The stages of a fast pack."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

import numpy as np
import torch

from ppattach.evidence.opening import PIVOT, Evidence
from ppattach.packs.lexicon import unpacked
from ppattach.packs.model import LARGE, Model, find_model
from ppattach.packs.pack import Pack, read_record
from ppattach.packs.profile import load_profile
from ppattach.packs.vocabulary import Vocabulary
from ppattach.packs.writing import write_record
from ppattach.parsing.fast import FastParser
from ppattach.train.agreement import check_agreement
from ppattach.train.examples import Example
from ppattach.train.fast import tables
from ppattach.train.fast.corpora import Corpora
from ppattach.train.fast.export import export_network
from ppattach.train.fast.grammar import Grammar
from ppattach.train.fast.lemmas import Learner
from ppattach.train.fast.network import FastNetwork
from ppattach.train.fast.sampling import samples
from ppattach.train.fast.settings import TEXT, FastRecipe
from ppattach.train.fast.teaching import Teacher
from ppattach.train.fast.vectors import build_vectors
from ppattach.train.fast.wordlist import LIST_VERSION, listed_words
from ppattach.train.job import Built, Job
from ppattach.train.loop import Course, train
from ppattach.train.publishing import assemble
from ppattach.train.scorer import relation_biases
from ppattach.train.settings import read_settings
from ppattach.train.sources.reading import training_trees
from ppattach.train.weights import weights_with_counts
from ppattach.version import VERSION


def build_fast(job: Job[FastRecipe]) -> Built:
    build = _Build(job)
    vectors = build.vectors()
    stages = [vectors, build.lemmas(vectors)]
    stages.append(network := build.network(stages))
    stages += [build.phrases(), build.relations(network), build.extras(vectors)]
    return Built([*stages, build.weights(stages)], build.fields)


class _Build:
    """Each method runs a stage, and returns its folder."""

    def __init__(self, job: Job[FastRecipe]) -> None:
        self.job, self.recipe, self.places = job, job.recipe, job.places
        self.profile = job.places.profile(job.recipe.language)
        self.corpora = Corpora(job.recipe, job.places)
        self.fields: dict[str, object] = {"language": self.profile.code}
        self.material = job.material  # a mistake in a source shows now, not after hours

    def vectors(self) -> Path:
        corpora, trees = self.corpora, self.job.treebank_hashes()
        inputs = [self.recipe.vectors, corpora.inputs, corpora.dictionary_inputs, trees]
        return self._stage(
            "vectors", inputs, partial(build_vectors, self.job, corpora, self.profile)
        )

    def lemmas(self, vectors: Path) -> Path:
        settings = self.recipe.lemmas
        grammar = Grammar()
        if settings.grammar:
            grammar = read_settings(self.places.recipe / settings.grammar, Grammar)

        def learn(folder: Path) -> None:
            words = read_record(vectors / "words.json.gz")
            listed = listed_words(self.profile.code) if settings.word_list else {}
            learner = Learner(self.profile, settings, grammar, words, self.corpora.lemmas(), listed)
            trees = training_trees(self.recipe.sources, self.places)
            write_record(folder / "lemmas.json.gz", learner.rules(trees))

        return self._stage("lemmas", [vectors, settings, grammar, LIST_VERSION], learn)

    def network(self, stages: list[Path]) -> Path:
        """With `stages`, the vectors and the lemmas, it makes a pack that can parse."""
        recipe, vectors = self.recipe, stages[0]
        material = replace(self.material, training=self.material.training | {TEXT: self._taught()})
        course = Course(recipe.phases, recipe.learning, material)
        torch.manual_seed(recipe.learning.seed)
        network = FastNetwork(
            Vocabulary(read_record(vectors / "words.json.gz")),
            unpacked(np.load(vectors / "vectors.npy")),
            recipe.network,
            course.inventory(),
        )
        trained = train(network, [recipe.network, vectors], course, self.job.workshop)
        self.fields["labels"] = network.inventory.labels

        def export(folder: Path) -> None:
            biases = relation_biases(network.inventory, self.profile.head_final, recipe.phrase_bias)
            export_network(network, biases, folder)
            parser = FastParser(self.profile, self._pack([*stages, folder], folder))
            check_agreement(network, parser, material)

        return self._stage("network", [*stages, trained, recipe.phrase_bias], export)

    def phrases(self) -> Path:
        settings = self.recipe.tables
        count = partial(tables.count_phrases, self.corpora, self.profile, settings)
        return self._stage("phrases", [self.corpora.inputs, settings.phrase_cutoff], count)

    def relations(self, network: Path) -> Path:
        settings = self.recipe.tables
        count = partial(
            tables.count_relations, self.corpora, self.profile, settings, network / "pack"
        )
        return self._stage("relations", [self.corpora.inputs, network, settings], count)

    def extras(self, vectors: Path) -> Path:
        """The tables' cutoffs, and the translations into English."""
        settings, dictionary = self.recipe.tables, self.recipe.dictionary
        cutoffs = {"phrases": settings.phrase_cutoff, "relations": settings.relation_cutoff}

        def write(folder: Path) -> None:
            write_record(folder / "cutoffs.json", cutoffs)
            if dictionary and dictionary.side == "own":
                words = set(read_record(vectors / "words.json.gz"))
                english = Evidence(self.profile, None).english
                found = tables.translations(self.places.data / dictionary.file, words, english)
                write_record(folder / "translations.json.gz", found)

        return self._stage(
            "extras", [vectors, cutoffs, find_model(load_profile(PIVOT)).manifests], write
        )

    def weights(self, stages: list[Path]) -> Path:
        def weigh(folder: Path) -> None:
            model = Model(self.profile, self._pack(stages, folder))
            tuning, settings = self.job.tuning(self.recipe.language), self.recipe.weights
            found = weights_with_counts(model, tuning, settings, self.places.data)
            write_record(folder / "weights.json", found)

        return self._stage("weights", [*stages, self.job.weighing_inputs()], weigh)

    def _taught(self) -> list[Example]:
        settings = self.recipe.teaching
        name = LARGE if settings.teacher == LARGE else self.places.recipe / settings.teacher
        teacher = Teacher(self.profile, name, self.job.workshop.folder / "labels")
        texts = samples(self.recipe, self.corpora, self.profile)
        return list(teacher.taught(texts, settings.temperature))

    def _stage(self, name: str, inputs: list[object], build: Callable[[Path], None]) -> Path:
        return self.job.workshop.stage(name, [VERSION, *inputs], build)

    def _pack(self, stages: list[Path], folder: Path) -> Pack:
        return Pack(assemble(folder / "pack", stages, self.fields), self.profile.code)
