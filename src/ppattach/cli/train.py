"""ppattach train"""

from pathlib import Path
from typing import Annotated

from typer import Option

from ppattach.errors import missing_extra


def train(
    recipe: Annotated[Path, Option(metavar="FILE.toml", help="What to build, and from what.")],
    output: Annotated[Path, Option("--output", "-o", metavar="PACK", help="The pack's folder.")],
    data: Annotated[
        Path | None,
        Option(
            envvar="PPATTACH_DATA",
            metavar="FOLDER",
            help="The recipe's treebanks and text. Default: the recipe's own folder.",
        ),
    ] = None,
    work: Annotated[
        Path | None,
        Option(metavar="FOLDER", help="Where the stages are kept. Default: PACK.work"),
    ] = None,
) -> None:
    """Build a pack from a recipe. A stopped run goes on when run again."""
    try:
        from ppattach.train.run import run_recipe
    except ImportError:
        raise missing_extra("train", "ppattach train") from None
    output = output.resolve()
    run_recipe(
        recipe, output, data or recipe.parent, work or output.with_name(f"{output.name}.work")
    )
