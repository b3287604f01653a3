"""The stages of a part of the large model: its phases, the export, and its weights."""

from dataclasses import asdict
from functools import partial
from pathlib import Path

import torch

from ppattach.errors import PpattachError
from ppattach.evidence.opening import Evidence
from ppattach.packs.encoder import FILES, Encoder
from ppattach.packs.large import KIND, LargePack, write_network
from ppattach.packs.model import Model
from ppattach.packs.pack import find_pack
from ppattach.packs.profile import Profile
from ppattach.packs.writing import write_record
from ppattach.parsing.choosing import parser_for
from ppattach.train.agreement import check_agreement
from ppattach.train.job import Built, Job
from ppattach.train.large.export import exported
from ppattach.train.large.network import LargeNetwork
from ppattach.train.large.settings import LargeRecipe
from ppattach.train.loop import Course, train
from ppattach.train.publishing import assemble
from ppattach.train.samples import text_sample
from ppattach.train.scorer import relation_biases
from ppattach.train.weights import fit, weights_with_counts
from ppattach.version import VERSION


def build_large(job: Job[LargeRecipe], kept: LargePack | None) -> Built:
    """With `kept`, that part's network stands for the phases and the export."""
    [graph], fields = _kept_network(job, kept) if kept else _trained_network(job)
    fast = [pack.manifest for pack in map(find_pack, _profiles(job).values()) if pack]
    inputs = [VERSION, graph, fields, fast, job.weighing_inputs()]
    weights = job.workshop.stage("weights", inputs, partial(_weigh, job, graph, fields))
    return Built([graph, weights], fields)


def _trained_network(job: Job[LargeRecipe]) -> Built:
    recipe, profile = job.recipe, next(iter(_profiles(job).values()))
    encoder = job.places.encoder(recipe.network.encoder, recipe.network.revision)
    course, files = Course(recipe.phases, recipe.learning, job.material), encoder.folder()
    torch.manual_seed(recipe.learning.seed)
    network = LargeNetwork(files, recipe.network, course.inventory())
    # A revision fixes an encoder of the hub, but the files in a folder can change.
    design = (
        recipe.network if encoder.revision else [recipe.network, job.places.hashes(files, FILES)]
    )
    trained = train(network, design, course, job.workshop)
    fields = _fields(job, encoder, network.inventory.labels)

    def export(folder: Path) -> None:
        biases = relation_biases(network.inventory, profile.head_final, recipe.phrase_bias)
        write_network(folder, *exported(network, files, biases))
        part = LargePack(assemble(folder / "pack", [folder], fields))
        check_agreement(network, parser_for(Model(profile, None, part)), job.material)

    graph = job.workshop.stage("network", [VERSION, trained, recipe.phrase_bias], export)
    return Built([graph], fields)


def _kept_network(job: Job[LargeRecipe], part: LargePack) -> Built:
    checksums = {n: c for n, c in part.manifest["checksums"].items() if n != "weights.json"}

    def copy(folder: Path) -> None:
        for name in checksums:
            (folder / name).write_bytes(part.data(name))

    graph = job.workshop.stage("network", checksums, copy)
    return Built([graph], _fields(job, part.encoder, part.labels))


def _fields(job: Job[LargeRecipe], encoder: Encoder, labels: object) -> dict[str, object]:
    recipe, profiles = job.recipe, list(_profiles(job).values())
    return {
        "kind": KIND,
        "language": None,
        "languages": [profile.code for profile in profiles],
        "other_languages": profiles[0].marker_side if recipe.other_languages else None,
        "encoder": asdict(encoder),
        "mixing": recipe.mixing.model_dump(),
        "labels": labels,
    }


def _profiles(job: Job[LargeRecipe]) -> dict[str, Profile]:
    """By the names that the recipe has for them."""
    profiles = {name: job.places.profile(name) for name in job.recipe.languages}
    if len({profile.marker_side for profile in profiles.values()}) > 1:
        raise PpattachError("a part serves one word order; give each its own recipe")
    return profiles


def _weigh(job: Job[LargeRecipe], graph: Path, fields: dict[str, object], folder: Path) -> None:
    """The weights of `combined`: beside each fast pack, and for the languages that have none."""
    part = LargePack(assemble(folder / "pack", [graph], fields))
    settings, data = job.recipe.weights, job.places.data
    tuned = {profile: job.tuning(name) for name, profile in _profiles(job).items()}
    tuned = {profile: tuning for profile, tuning in tuned.items() if tuning}
    mixed = {
        profile.code: weights_with_counts(Model(profile, fast, part), tuning, settings, data)
        for profile, tuning in tuned.items()
        if (fast := find_pack(profile))
    }
    # Contrasts would teach that distance says nothing, and without counts it says much.
    natural = {p: [t for t in tuned[p] if t[1] >= settings.calibrating] for p in tuned}
    samples = [
        text_sample(parser_for(Model(profile, None, part)), Evidence(profile, None), tuning)
        for profile, tuning in natural.items()
    ]
    alone = {"text": fit(samples, settings.shape, settings.calibrating) | settings.fixed}
    write_record(folder / "weights.json", {"alone": alone, "mixed": mixed})
