"""ppattach index"""

import logging
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from ppattach.cli import options
from ppattach.cli.output import Bar
from ppattach.errors import PpattachError
from ppattach.evidence.index import SHARD_WORDS


def index(
    corpus: Annotated[
        list[Path],
        Argument(
            help="Files or folders: text, JSON Lines, CoNLL-U, Parquet, WET or Leipzig, plain or "
            "compressed."
        ),
    ],
    language: options.Language,
    output: Annotated[Path, Option("--output", "-o", help="The index's folder.")],
    wrapped: Annotated[bool, Option("--wrapped", help="A single line break is a space.")] = False,
    phrases_only: Annotated[
        bool, Option("--phrases-only", help="Skip the analysis and its relation counts.")
    ] = False,
    counts_only: Annotated[
        bool, Option("--counts-only", help="Keep tables of counts and drop the text.")
    ] = False,
    dedupe: Annotated[bool, Option("--dedupe", help="Count a repeated line once.")] = False,
    add: Annotated[bool, Option("--add", help="Extend the index that is there.")] = False,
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
    from ppattach.indexing.build import Options, build_index

    if workers and scheduler:
        raise PpattachError("give --workers or --scheduler, not both")
    settings = Options(
        wrapped, phrases_only, counts_only, dedupe, add, shard_words, workers, scheduler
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
