"""ppattach attach"""

import sys
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache, partial
from itertools import chain
from pathlib import Path
from typing import Annotated, Any, Literal

from typer import Argument, Context, Option

from ppattach.cli import options
from ppattach.cli.output import Bar, wants_colour, write
from ppattach.errors import PpattachError
from ppattach.io.conllu import read_blocks
from ppattach.io.files import STDIN, kind_of, name_of, read_lines
from ppattach.methods.verdict import Settings
from ppattach.records.attachment import Attachment
from ppattach.records.sentence import Sentence
from ppattach.render.jsonl import json_lines
from ppattach.render.terminal import Pretty
from ppattach.render.tsv import TSV_HEADER, tsv_lines
from ppattach.resolver import Resolver, load
from ppattach.streams import in_order, process_pool

Render = Callable[[Iterable[Attachment]], str]
Frozen = tuple[tuple[str, Any], ...]  # the arguments of `load`


def attach(
    context: Context,
    language: options.Language,
    files: Annotated[
        list[Path] | None, Argument(help="Text or .conllu files. Default: standard input.")
    ] = None,
    text: Annotated[str | None, Option("--text", "-t", help="Read this text instead.")] = None,
    lines: Annotated[bool, Option("--lines", help="One sentence a line.")] = False,
    conllu: Annotated[
        bool, Option("--conllu", help="The input is CoNLL-U, whatever its name.")
    ] = False,
    method: options.Method = "combined",
    evidence: options.Evidence = None,
    dictionary: options.Dictionary = None,
    english_evidence: options.EnglishEvidence = None,
    rules: options.Rules = None,
    min_confidence: options.MinConfidence = 0.0,
    threshold: options.Threshold = Settings.threshold,
    require_both: options.RequireBoth = Settings.require_both,
    lemmas: options.Lemmas = Settings.lemmas,
    window: options.Window = Settings.window,
    style: Annotated[
        Literal["pretty", "jsonl", "tsv"], Option("--format", "-f", help="The output.")
    ] = "pretty",
    explain: Annotated[bool, Option("--explain", help="pretty: show every count.")] = False,
    workers: Annotated[int, Option(min=1, help="Processes to use. The order is kept.")] = 1,
) -> None:
    """Find each phrase and the word that it belongs to."""
    if text is not None and files:
        raise PpattachError("give files or -t, not both")
    settings = options.load_arguments(context)
    resolver = load(**settings)
    if workers > 1 and resolver.evidence.remote:
        raise PpattachError("a web service has one rate limit for all processes; drop --workers")
    sentences = (
        resolver.sentences(text, lines=lines)
        if text is not None
        else _read(resolver, files or [STDIN], lines, conllu)
    )
    renders: dict[str, Render] = {
        "pretty": Pretty(wants_colour(), explain),
        "jsonl": json_lines,
        "tsv": tsv_lines,
    }
    batches, header = resolver.batches(sentences), TSV_HEADER if style == "tsv" else ""
    if workers == 1:
        _print((_work(resolver, renders[style], batch) for batch in batches), header)
        return
    with process_pool(workers) as pool:
        work = partial(_work_elsewhere, tuple(settings.items()), renders[style])
        _print(in_order(pool, work, batches, 2 * workers), header)


def _work(resolver: Resolver, render: Render, batch: list[Sentence]) -> tuple[int, str]:
    return sum(map(len, batch)), render(resolver.resolve(batch))


def _work_elsewhere(settings: Frozen, render: Render, batch: list[Sentence]) -> tuple[int, str]:
    return _work(_workers_resolver(settings), render, batch)


@lru_cache(1)
def _workers_resolver(settings: Frozen) -> Resolver:
    return load(**dict(settings))


def _print(results: Iterable[tuple[int, str]], header: str) -> None:
    words = 0
    with Bar(beside_output=True) as bar:
        for size, output in results:
            if output:
                write(header + output)
                header = ""
            bar("words", words := words + size, None)


def _read(resolver: Resolver, files: list[Path], lines: bool, conllu: bool) -> Iterator[Sentence]:
    for path in files:
        if path != STDIN and not path.exists():
            raise PpattachError(f"{path}: no such file; check the path, or give text with -t")
    if files == [STDIN] and sys.stdin.isatty():
        print("Type text, then Ctrl-D.", file=sys.stderr)
    for number, sentence in enumerate(
        chain.from_iterable(_read_file(resolver, path, lines, conllu) for path in files)
    ):
        sentence.number = number
        yield sentence


def _read_file(resolver: Resolver, path: Path, lines: bool, conllu: bool) -> Iterator[Sentence]:
    name = name_of(path)
    sentences: Iterator[Sentence]
    if conllu or kind_of(path) == ".conllu":
        sentences = (block.sentence() for block in read_blocks(path))
    else:
        sentences = (resolver.reader.lines if lines else resolver.reader.prose)(
            read_lines(path), name
        )
    file = None if path == STDIN else name.encode(errors="replace").decode()
    for sentence in sentences:
        sentence.file = file
        yield sentence
