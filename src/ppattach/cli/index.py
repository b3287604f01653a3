"""ppattach index"""

import logging
from pathlib import Path
from typing import Annotated

from typer import Argument, Context, Option

from ppattach.cli import options, reading
from ppattach.cli.output import Bar
from ppattach.errors import PpattachError
from ppattach.evidence.index import SHARD_WORDS


def index(
    context: Context,
    corpus: Annotated[
        list[Path],
        Argument(
            help="Files, folders or -: text, JSON Lines, CSV, TSV, Parquet, CoNLL-U, WET or "
            "Leipzig, plain or compressed."
        ),
    ],
    language: options.Language,
    output: Annotated[Path, Option("--output", "-o", help="The index's folder.")],
    input_format: reading.InputFormat = None,
    encoding: reading.Encoding = None,
    text_field: reading.TextField = "text",
    id_field: reading.IdField = "id",
    lines: reading.Lines = False,
    wrapped: reading.Wrapped = False,
    model: options.Model = "fast",
    phrases_only: Annotated[
        bool, Option("--phrases-only", help="Skip the analysis and its relation counts.")
    ] = False,
    counts_only: Annotated[
        bool, Option("--counts-only", help="Keep tables of counts and drop the text.")
    ] = False,
    dedupe: Annotated[bool, Option("--dedupe", help="Count a repeated line once.")] = False,
    add: Annotated[bool, Option("--add", help="Extend the index that is there.")] = False,
    replace: Annotated[
        bool, Option("--replace", help="Build in place of the index that is there.")
    ] = False,
    workers: Annotated[
        int | None, Option(min=1, help="Local processes. Default: one for each core.")
    ] = None,
    scheduler: Annotated[
        str | None, Option(metavar="ADDRESS", help="Run the jobs on this Dask cluster.")
    ] = None,
    shard_words: Annotated[
        int, Option(min=1, max=100_000_000, help="About how many words a shard holds.")
    ] = SHARD_WORDS,
) -> None:
    """Count the phrases and relations of a corpus. A stopped build goes on when run again."""
    from ppattach.indexing.build import build_index
    from ppattach.indexing.options import Options

    if add and replace:
        raise PpattachError("give --add or --replace, not both")
    if workers and scheduler:
        raise PpattachError("give --workers or --scheduler, not both")
    settings = Options(
        reading=reading.reading_of(context),
        layout=reading.layout_of(context),
        model=model,
        phrases_only=phrases_only,
        counts_only=counts_only,
        dedupe=dedupe,
        add=add,
        replace=replace,
        shard_words=shard_words,
        workers=workers,
        scheduler=scheduler,
    )
    with Bar() as bar:
        report = build_index(corpus, language, output, settings, bar)
    logger = logging.getLogger("ppattach")
    for problem in report.problems:
        logger.warning("skipped %s", problem)
    skipped = f"; bad documents skipped: {report.skipped:,}" if report.skipped else ""
    logger.info(
        "%s", f"{output}: {report.words:,} words in {report.sentences:,} sentences{skipped}"
    )
