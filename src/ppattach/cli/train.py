"""ppattach train"""

from pathlib import Path
from typing import Annotated, Any

from typer import Context, Option
from typer.core import TyperCommand

from ppattach.cli import reading
from ppattach.errors import PpattachError, missing_extra
from ppattach.train.clock import Clock

_LISTS = ("--text", "--treebank")


class Command(TyperCommand):
    """Lets several paths follow one option, as they do when a shell expands a wildcard."""

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        spread: list[str] = []
        for argument in args:
            if not argument.startswith("-") and spread[-2:-1] and spread[-2] in _LISTS:
                spread.append(spread[-2])
            spread.append(argument)
        return super().parse_args(ctx, spread)


def train(
    context: Context,
    output: Annotated[Path, Option("--output", "-o", metavar="PACK", help="The pack's folder.")],
    language: Annotated[
        str | None, Option("--language", "-l", help="A language's code, or the path of a profile.")
    ] = None,
    text: Annotated[
        list[Path] | None,
        Option(
            metavar="PATH ...", help="Your text, in files or folders. The large model labels it."
        ),
    ] = None,
    treebank: Annotated[
        list[Path] | None, Option(metavar="FILE ...", help="Your trees, in CoNLL-U.")
    ] = None,
    corrections: Annotated[
        Path | None,
        Option(
            metavar="FILE", help="CoNLL-U, or lines such as: She *ate* the pizza [with] a fork."
        ),
    ] = None,
    minutes: Annotated[
        float | None, Option(metavar="N", help="The time that the whole run may take.")
    ] = None,
    model: Annotated[
        str, Option(metavar="PACK", help="The pack to go on from, if the language has one.")
    ] = "fast",
    input_format: reading.InputFormat = None,
    encoding: reading.Encoding = None,
    text_field: reading.TextField = "text",
    id_field: reading.IdField = "id",
    lines: reading.Lines = False,
    wrapped: reading.Wrapped = False,
    recipe: Annotated[
        Path | None, Option(metavar="FILE.toml", help="Build what this file describes instead.")
    ] = None,
    data: Annotated[
        Path | None,
        Option(
            envvar="PPATTACH_DATA",
            metavar="FOLDER",
            help="The recipe's treebanks and text. Default: the recipe's own folder.",
        ),
    ] = None,
    keep_network: Annotated[
        bool,
        Option(
            "--keep-network",
            help="With a large recipe: keep the network that is in PACK, and fit only its weights.",
        ),
    ] = False,
    work: Annotated[
        Path | None,
        Option(metavar="FOLDER", help="Where the stages are kept. Default: PACK.work"),
    ] = None,
) -> None:
    """Train a pack on your own data, or by a recipe. A stopped run goes on when run again."""
    clock, has_data = Clock(minutes), bool(text or treebank or corrections)
    if recipe and (language or has_data or minutes is not None or model != "fast"):
        raise PpattachError(
            "a recipe holds all of its settings; give it only -o, --data, --work and --keep-network"
        )
    if not recipe and not (language and has_data):
        raise PpattachError("give -l with --text, --treebank or --corrections; or give --recipe")
    if keep_network and not recipe:
        raise PpattachError("--keep-network needs --recipe")
    if minutes is not None and not 0 < minutes < float("inf"):
        raise PpattachError("--minutes must be a number above 0")
    try:
        from ppattach.train.own.request import Request
        from ppattach.train.own.run import run_request
        from ppattach.train.run import run_recipe
    except ImportError:
        raise missing_extra("train", "ppattach train") from None
    output = output.resolve()
    work = work or output.with_name(f"{output.name}.work")
    if recipe:
        run_recipe(recipe, output, data or recipe.parent, work, keep_network)
    elif language:
        how = reading.reading_of(context), reading.layout_of(context)
        request = Request(language, model, text or [], treebank or [], corrections, minutes, *how)
        run_request(request, clock, output, work)
