"""A run: from a recipe to a published pack."""

import logging
from pathlib import Path

from ppattach.io.files import read_text
from ppattach.train.fast.build import build_fast
from ppattach.train.fast.settings import FastRecipe
from ppattach.train.job import Built, Job
from ppattach.train.large.build import build_large
from ppattach.train.large.settings import LargeRecipe
from ppattach.train.position import build_position
from ppattach.train.publishing import check_output, publish
from ppattach.train.recipe import AnyRecipe, read_recipe
from ppattach.train.sources.reading import Places
from ppattach.train.stages import Workshop


def run_recipe(path: Path, output: Path, data: Path, work: Path) -> None:
    recipe = read_recipe(path)
    notice = read_text(path.parent / recipe.notice) if recipe.notice else ""
    check_output(output)  # now, not after hours of work
    stages, fields = _build(recipe, Places(path.parent, data), Workshop(work))
    publish(output, stages, fields | {"recipe": path.name}, notice)
    logging.getLogger(__name__).info("%s: the pack is ready; %s may be deleted", output, work)


def _build(recipe: AnyRecipe, places: Places, workshop: Workshop) -> Built:
    if isinstance(recipe, LargeRecipe):
        return build_large(Job(recipe, places, workshop))
    if isinstance(recipe, FastRecipe):
        return build_fast(Job(recipe, places, workshop))
    return build_position(Job(recipe, places, workshop))
