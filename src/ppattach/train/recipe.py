"""Reads a recipe of any kind."""

from pathlib import Path
from typing import Annotated

from pydantic import Field, RootModel

from ppattach.train.fast.settings import FastRecipe
from ppattach.train.large.settings import LargeRecipe
from ppattach.train.position import PositionRecipe
from ppattach.train.settings import read_settings

AnyRecipe = LargeRecipe | FastRecipe | PositionRecipe


class _Tagged(RootModel[Annotated[AnyRecipe, Field(discriminator="kind")]]):
    pass


def read_recipe(path: Path) -> AnyRecipe:
    return read_settings(path, _Tagged).root
