"""The command line."""

import gc
import io
import logging
import sys
from importlib import import_module
from typing import Annotated, NoReturn

import typer

from ppattach.cli.wildcards import with_wildcards
from ppattach.errors import PpattachError, ServiceError
from ppattach.render.escaping import printable
from ppattach.version import VERSION

# Each command's module in this package, and its function there.
_COMMANDS = {
    "attach": ("attach", "attach"),
    "repair": ("repair", "repair"),
    "index": ("index", "index"),
    "count": ("count", "count"),
    "relations": ("relations", "relations"),
    "evaluate": ("evaluate", "evaluate"),
    "serve": ("serve", "serve"),
    "train": ("train", "train"),
    "import": ("importing", "import_counts"),
}


def _app(first_argument: str) -> typer.Typer:
    """With only the command that is being run, if one is, as importing the others takes time."""
    app = typer.Typer(
        help="Which word does this prepositional phrase belong to?",
        add_completion=False,
        rich_markup_mode=None,
        pretty_exceptions_enable=False,
        context_settings={"help_option_names": ["-h", "--help"]},
        callback=_options,
    )
    for name in [first_argument] if first_argument in _COMMANDS else _COMMANDS:
        file, function = _COMMANDS[name]
        module = import_module(f"{__name__}.{file}")
        register = app.command(name, cls=getattr(module, "Command", None))
        register(with_wildcards(getattr(module, function)))
    return app


def _show_version(wanted: bool) -> None:
    if wanted:
        print(f"ppattach {VERSION}")
        raise typer.Exit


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
        arguments = sys.argv[1:] or ["--help"]
        status = _app(arguments[0])(arguments, prog_name="ppattach", standalone_mode=False)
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
