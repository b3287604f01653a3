"""The stages of a fast pack."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

import numpy as np
import torch

from ppattach.evidence.opening import PIVOT, Evidence
from ppattach.packs.model import Model, find_model
from ppattach.packs.pack import Pack, read_record
from ppattach.packs.profile import load_profile
from ppattach.packs.vocabulary import Vocabulary
from ppattach.packs.writing import write_record
from ppattach.parsing.fast import FastParser
from ppattach.train.agreement import check_agreement
from ppattach.train.fast import tables
from ppattach.train.fast.corpora import Corpora, Texts
from ppattach.train.fast.export import export_network
from ppattach.train.fast.grammar import Grammar
from ppattach.train.fast.lemmas import Learner
from ppattach.train.fast.network import FastNetwork
from ppattach.train.fast.settings import FastRecipe
from ppattach.train.fast.vectors import LearntVectors
from ppattach.train.fast.views import VIEWS, build_views
from ppattach.train.fast.wordlist import LIST_VERSION, listed_words
from ppattach.train.job import Built, Job
from ppattach.train.loop import Course, train
from ppattach.train.publishing import assemble
from ppattach.train.scorer import relation_biases
from ppattach.train.settings import read_settings
from ppattach.train.sources.reading import training_trees
from ppattach.train.weights import weights_with_counts
from ppattach.version import VERSION

_TRAINING_TIME = 0.86  # the share of a limited time by which it ends; the tables need the rest


def build_fast(job: Job[FastRecipe], texts: Texts) -> Built:
    """The job's material has the taught text."""
    build = _Build(job, texts)
    words = build.words()
    stages = [words, build.lemmas(words)]
    stages.append(network := build.network(stages))
    stages += [build.phrases(), build.relations(network), build.extras(words)]
    return Built([*stages, build.weights(stages)], build.fields)


class _Build:
    """Each method runs a stage, and returns its folder."""

    def __init__(self, job: Job[FastRecipe], texts: Texts) -> None:
        self.job, self.recipe, self.places = job, job.recipe, job.places
        self.profile = job.places.profile(job.recipe.language)
        self.corpora = Corpora(texts, job.recipe, job.places)
        self.fields: dict[str, object] = {"language": self.profile.code}

    def words(self) -> Path:
        corpora, trees = self.corpora, self.job.treebank_hashes()
        inputs = [self.recipe.vectors, corpora.inputs, corpora.dictionary_inputs, trees]
        return self._stage("words", inputs, partial(build_views, self.job, corpora, self.profile))

    def lemmas(self, vocabulary: Path) -> Path:
        settings = self.recipe.lemmas
        grammar = Grammar()
        if settings.grammar:
            grammar = read_settings(self.places.recipe / settings.grammar, Grammar)

        def learn(folder: Path) -> None:
            words = read_record(vocabulary / "words.json.gz")
            listed = listed_words(self.profile.code) if settings.word_list else {}
            learner = Learner(self.profile, settings, grammar, words, self.corpora.lemmas(), listed)
            trees = training_trees(self.recipe.sources, self.places)
            write_record(folder / "lemmas.json.gz", learner.rules(trees))

        return self._stage("lemmas", [vocabulary, settings, grammar, LIST_VERSION], learn)

    def network(self, stages: list[Path]) -> Path:
        """With `stages`, the words and the lemmas, it makes a pack that can parse."""
        recipe, job, words = self.recipe, self.job, stages[0]
        course = Course(recipe.phases, recipe.learning, job.material, job.clock, _TRAINING_TIME)
        torch.manual_seed(recipe.learning.seed)
        network = FastNetwork(
            Vocabulary(read_record(words / "words.json.gz")),
            LearntVectors(np.load(words / VIEWS), recipe.network.reducer_size, recipe.vectors.size),
            recipe.network,
            course.inventory(),
        )
        trained = train(network, [recipe.network, words, job.clock.minutes], course, job.workshop)
        self.fields["labels"] = network.inventory.labels

        def export(folder: Path) -> None:
            biases = relation_biases(network.inventory, self.profile.head_final, recipe.phrase_bias)
            export_network(network, biases, folder)
            parser = FastParser(self.profile, self._pack([*stages, folder], folder))
            check_agreement(network, parser, job.material)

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

    def extras(self, vocabulary: Path) -> Path:
        """The tables' cutoffs, and the translations into English."""
        settings, dictionary = self.recipe.tables, self.recipe.dictionary
        cutoffs = {"phrases": settings.phrase_cutoff, "relations": settings.relation_cutoff}

        def write(folder: Path) -> None:
            write_record(folder / "cutoffs.json", cutoffs)
            if dictionary and dictionary.side == "own":
                words = set(read_record(vocabulary / "words.json.gz"))
                english = Evidence(self.profile, None).english
                found = tables.translations(self.places.data / dictionary.file, words, english)
                write_record(folder / "translations.json.gz", found)

        return self._stage(
            "extras", [vocabulary, cutoffs, find_model(load_profile(PIVOT)).manifests], write
        )

    def weights(self, stages: list[Path]) -> Path:
        def weigh(folder: Path) -> None:
            model = Model(self.profile, self._pack(stages, folder))
            tuning, settings = self.job.tuning(self.recipe.language), self.recipe.weights
            found = weights_with_counts(model, tuning, settings, self.places.data)
            write_record(folder / "weights.json", found)

        return self._stage("weights", [*stages, self.job.weighing_inputs()], weigh)

    def _stage(self, name: str, inputs: list[object], build: Callable[[Path], None]) -> Path:
        return self.job.workshop.stage(name, [VERSION, *inputs], build)

    def _pack(self, stages: list[Path], folder: Path) -> Pack:
        return Pack(assemble(folder / "pack", stages, self.fields), self.profile.code)
