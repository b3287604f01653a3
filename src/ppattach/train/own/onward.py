"""Goes on from a fast pack. Its words, lemmas, counts and weights stay as they are."""

from pathlib import Path

import torch

from ppattach.packs.pack import Pack
from ppattach.train.fast.export import export_network, restored_network
from ppattach.train.fast.settings import FastRecipe
from ppattach.train.job import Built, Job
from ppattach.train.loop import Course, train
from ppattach.train.scorer import relation_biases
from ppattach.version import VERSION

_TRAINING_TIME = 0.94  # the share of a limited time by which it ends
# The pack's own training sentences are not at hand to be read again, so what keeps it from
# forgetting them is a pull towards its first weights.
_PULL = 1.0


def build_onward(job: Job[FastRecipe], start: Pack) -> Built:
    recipe, profile = job.recipe, job.places.profile(job.recipe.language)
    torch.manual_seed(recipe.learning.seed)
    network = restored_network(start)
    course = Course(recipe.phases, recipe.learning, job.material, job.clock, _TRAINING_TIME, _PULL)
    trained = train(network, [start.manifest, job.clock.minutes], course, job.workshop)

    def export(folder: Path) -> None:
        for name in start.manifest["files"]:
            (folder / name).write_bytes(start.data(name))
        biases = relation_biases(network.inventory, profile.head_final, recipe.phrase_bias)
        export_network(network, biases, folder)

    stage = job.workshop.stage("network", [VERSION, trained], export)
    return Built([stage], {"language": profile.code, "labels": start.labels})
