"""ppattach attach"""

import logging
import sys
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache, partial
from itertools import chain, groupby
from pathlib import Path
from typing import Annotated, Any, Literal

from typer import Argument, Context, Option

from ppattach.cli import options, reading
from ppattach.cli.output import Bar, wants_colour, write
from ppattach.cli.rule_report import report_rules
from ppattach.errors import PpattachError
from ppattach.io.documents import whole_documents
from ppattach.io.files import STDIN
from ppattach.methods.rule_effects import Rulings
from ppattach.methods.verdict import Settings
from ppattach.packs.profile import Profile
from ppattach.records.attachment import Attachment
from ppattach.records.batch import Batch
from ppattach.records.sentence import Sentence
from ppattach.render.conllu import conllu as conllu_text
from ppattach.render.jsonl import json_lines
from ppattach.render.terminal import Pretty
from ppattach.render.tsv import TSV_HEADER, tsv_lines
from ppattach.resolver import Resolver, load
from ppattach.text.documents import sentences_of
from ppattach.text.language import language_problem

Output = str | bytes
Render = Callable[[Resolver, Batch], Output]
Frozen = tuple[tuple[str, Any], ...]  # the arguments of `load`


def attach(
    context: Context,
    language: options.Language,
    paths: Annotated[
        list[Path] | None, Argument(help="Files or folders of documents. Default: standard input.")
    ] = None,
    text: Annotated[str | None, Option("--text", "-t", help="Read this text instead.")] = None,
    input_format: reading.InputFormat = None,
    conllu: Annotated[bool, Option("--conllu", help="Short for --input-format conllu.")] = False,
    encoding: reading.Encoding = None,
    text_field: reading.TextField = "text",
    id_field: reading.IdField = "id",
    lines: Annotated[bool, Option("--lines", help="Each line is one sentence.")] = False,
    wrapped: reading.Wrapped = False,
    model: options.Model = "fast",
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
        Literal["pretty", "jsonl", "tsv", "conllu"], Option("--format", "-f", help="The output.")
    ] = "pretty",
    explain: Annotated[bool, Option("--explain", help="pretty: show every count.")] = False,
    workers: Annotated[int, Option(min=1, help="Processes to use. The order is kept.")] = 1,
) -> None:
    """Find each phrase and the word that it belongs to."""
    if text is not None and paths:
        raise PpattachError("give files or -t, not both")
    if conllu:
        context.params["input_format"] = "conllu"
    settings = options.load_arguments(context)
    resolver = load(**settings)
    if workers > 1 and resolver.evidence.remote:
        raise PpattachError("a web service has one rate limit for all processes; drop --workers")
    sentences = _sentences(context, resolver, paths or [STDIN], text)
    batches = _checked_for_language(resolver.batches(sentences), resolver.profile)
    render, header = _renderer(style, explain), TSV_HEADER * (style == "tsv")
    if workers == 1:
        _print((_work(resolver, render, batch) for batch in batches), header)
    else:
        from ppattach.workers import in_order, process_pool

        with process_pool(workers, "the output is cut short, so use fewer --workers") as pool:
            work = partial(_work_elsewhere, _frozen(settings), render)
            _print(_gathered(resolver, in_order(pool, work, batches, 2 * workers)), header)
    report_rules(resolver)


def _sentences(
    context: Context, resolver: Resolver, paths: list[Path], text: str | None
) -> Iterator[Sentence]:
    layout = reading.layout_of(context)
    if text is not None:
        return resolver.sentences(text, layout)
    documents = whole_documents(paths, reading.reading_of(context))
    if paths == [STDIN] and sys.stdin.isatty():
        print("Type text, then Ctrl-D.", file=sys.stderr)
    return sentences_of(documents, resolver.reader, layout)


def _checked_for_language(batches: Iterable[Batch], profile: Profile) -> Iterator[Batch]:
    """Names the first file that seems to be in another language."""
    problem = None
    for batch in batches:
        for file, sentences in groupby(batch.sentences, lambda sentence: sentence.origin.file):
            if not problem and (problem := language_problem(sentences, profile)):
                logging.getLogger("ppattach").warning("%s: %s", file or "the text", problem)
        yield batch


def _renderer(style: str, explain: bool) -> Render:
    if style == "conllu":
        return _trees
    if style == "pretty":
        return partial(_records, Pretty(wants_colour(), explain))
    return partial(_records, json_lines if style == "jsonl" else tsv_lines)


def _records(
    writer: Callable[[Iterable[Attachment]], Output], resolver: Resolver, batch: Batch
) -> Output:
    return writer(chain.from_iterable(resolver.attachments(batch)))


def _trees(resolver: Resolver, batch: Batch) -> str:
    decisions = resolver.decide(resolver.find(batch))
    return conllu_text(decisions.parse, decisions.confidences(), resolver.profile.expansions)


def _work(resolver: Resolver, render: Render, batch: Batch) -> tuple[int, Output]:
    return len(batch), render(resolver, batch)


def _frozen(settings: dict[str, Any]) -> Frozen:
    """Without lists, as a worker keeps its resolver under them."""
    return tuple(
        (name, tuple(value) if isinstance(value, list) else value)
        for name, value in settings.items()
    )


def _work_elsewhere(settings: Frozen, render: Render, batch: Batch) -> tuple[int, Output, Rulings]:
    resolver = _workers_resolver(settings)
    return *_work(resolver, render, batch), resolver.effects.take()


def _gathered(
    resolver: Resolver, results: Iterable[tuple[int, Output, Rulings]]
) -> Iterator[tuple[int, Output]]:
    for size, output, rulings in results:
        resolver.effects.add(rulings)
        yield size, output


@lru_cache(1)
def _workers_resolver(settings: Frozen) -> Resolver:
    logging.disable(logging.WARNING)  # the parent has said what there is to say of the files
    return load(**dict(settings))


def _print(results: Iterable[tuple[int, Output]], header: str) -> None:
    words = 0
    with Bar(beside_output=True) as bar:
        for size, output in results:
            write(header)
            write(output)
            header = ""
            bar("words", words := words + size, None)
    write(header)  # if there was no text; not sooner, as a refusal prints no table
