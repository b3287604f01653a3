"""The command line."""

import gc
import io
import logging
import sys
from typing import Annotated, NoReturn

import typer

from ppattach.cli.attach import attach
from ppattach.cli.count import count
from ppattach.cli.evaluate import evaluate
from ppattach.cli.importing import import_counts
from ppattach.cli.index import index
from ppattach.cli.relations import relations
from ppattach.cli.repair import repair
from ppattach.cli.serve import serve
from ppattach.cli.train import train
from ppattach.cli.wildcards import with_wildcards
from ppattach.errors import PpattachError, ServiceError
from ppattach.render.escaping import printable
from ppattach.version import VERSION

app = typer.Typer(
    help="Which word does this prepositional phrase belong to?",
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)
for command in (attach, repair, index, count, relations, evaluate, serve, train):
    app.command()(with_wildcards(command))
app.command("import")(with_wildcards(import_counts))


def _show_version(wanted: bool) -> None:
    if wanted:
        print(f"ppattach {VERSION}")
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, help="Print the version and exit.")
    ] = False,
) -> None:
    pass


class _Messages(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        print(printable(record.getMessage()), file=sys.stderr)


def main() -> None:
    gc.set_threshold(1_000_000)  # a batch makes many records and no cycles
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", newline="")
    logger = logging.getLogger("ppattach")
    logger.setLevel(logging.INFO)
    logger.handlers = [_Messages()]
    try:
        status = app(sys.argv[1:] or ["--help"], prog_name="ppattach", standalone_mode=False)
        sys.stdout.flush()
    except typer.TyperException as error:
        _fail(f"{error.format_message()} See --help.", 2)
    except PpattachError as error:
        _fail(str(error), 1 if isinstance(error, ServiceError) else 2)
    except OSError as error:
        cause = (
            f"{error.filename}: {error.strerror}"
            if error.filename
            else error.strerror or str(error)
        )
        _fail(f"{cause}; check the path and the free space, then run the command again", 2)
    gc.freeze()  # or leaving would search all the tables for cycles first
    sys.exit(status)


def _fail(message: str, status: int) -> NoReturn:
    print(f"ppattach: {printable(message)}", file=sys.stderr)
    sys.exit(status)
