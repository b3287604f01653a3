"""A run: from a recipe to a published pack."""

import logging
from pathlib import Path

from ppattach.errors import PpattachError
from ppattach.io.files import read_text
from ppattach.packs.large import KIND, LargePack
from ppattach.packs.manifest import read_manifest
from ppattach.train.fast.build import build_fast
from ppattach.train.fast.corpora import read_texts
from ppattach.train.fast.settings import FastRecipe
from ppattach.train.fast.teaching import with_taught_text
from ppattach.train.job import Built, Job
from ppattach.train.large.build import build_large
from ppattach.train.large.settings import LargeRecipe
from ppattach.train.position import build_position
from ppattach.train.publishing import check_output, publish
from ppattach.train.recipe import AnyRecipe, read_recipe
from ppattach.train.sources.reading import Places, read_sources
from ppattach.train.stages import Workshop


def run_recipe(
    path: Path, output: Path, data: Path, work: Path, keep_network: bool = False
) -> None:
    recipe = read_recipe(path)
    notice = read_text(path.parent / recipe.notice) if recipe.notice else ""
    check_output(output)  # now, not after hours of work
    kept = _part_to_keep(recipe, path, output) if keep_network else None
    stages, fields = _build(recipe, Places(path.parent, data), Workshop(work), kept)
    publish(output, stages, fields | {"recipe": path.name}, notice)
    logging.getLogger(__name__).info("%s: the pack is ready; %s may be deleted", output, work)


def _part_to_keep(recipe: AnyRecipe, path: Path, output: Path) -> LargePack:
    if not isinstance(recipe, LargeRecipe):
        raise PpattachError(f"{path}: only a part of the large model can keep its network")
    manifest = read_manifest(output, "pack", None) if (output / "pack.json").is_file() else {}
    if (manifest.get("kind"), manifest.get("recipe")) != (KIND, path.name):
        raise PpattachError(f"{output}: holds no network from {path.name} to keep")
    return LargePack(output)


def _build(recipe: AnyRecipe, places: Places, workshop: Workshop, kept: LargePack | None) -> Built:
    # A mistake in a source shows now, not after hours.
    material = read_sources(recipe.sources, places, recipe.learning.max_words)
    if isinstance(recipe, LargeRecipe):
        return build_large(Job(recipe, places, workshop, material), kept)
    if isinstance(recipe, FastRecipe):
        texts = read_texts(recipe.text, places.data)
        return build_fast(with_taught_text(Job(recipe, places, workshop, material), texts), texts)
    return build_position(Job(recipe, places, workshop, material))
