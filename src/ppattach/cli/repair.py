"""ppattach repair"""

import logging
from collections.abc import Iterable, Iterator
from contextlib import nullcontext
from pathlib import Path
from typing import Annotated, Literal

from typer import Argument, Context, Exit, Option

from ppattach.cli import options
from ppattach.cli.output import Bar, wants_colour, write
from ppattach.cli.rule_report import report_rules
from ppattach.errors import PpattachError
from ppattach.io.conllu import Block, parse_blocks
from ppattach.io.files import COMPRESSED, name_of, read_lines
from ppattach.render.escaping import printable
from ppattach.render.jsonl import json_lines
from ppattach.render.terminal import Pretty
from ppattach.repair.findings import Finding, findings
from ppattach.repair.judgement import FILE_TRUST, LARGE_TRUST, WORTH_A_LOOK
from ppattach.repair.treebank import repaired
from ppattach.resolver import load
from ppattach.saving import replacing


def repair(
    context: Context,
    files: Annotated[
        list[Path],
        Argument(help="A parser's CoNLL-U, or - for standard input. --check takes several."),
    ],
    language: options.Language,
    output: Annotated[
        Path | None,
        Option(
            "--output", "-o", help="Write here, which may be the input. Default: standard output."
        ),
    ] = None,
    check: Annotated[
        bool, Option("--check", help="Change nothing; list the doubtful attachments.")
    ] = False,
    doubt: Annotated[
        float | None,
        Option(min=0, max=1, help=f"The least doubt that --check lists ({WORTH_A_LOOK})."),
    ] = None,
    max_doubts: Annotated[
        int | None, Option(min=0, help="With --check, exit 1 if more than this many are listed.")
    ] = None,
    trust: Annotated[
        float | None,
        Option(
            min=1,
            help="How far the parser's choice multiplies the odds of its head "
            f"({FILE_TRUST:g}, or {LARGE_TRUST:g} for the large model).",
        ),
    ] = None,
    model: options.Model = "fast",
    method: options.Method = "combined",
    evidence: options.Evidence = None,
    dictionary: options.Dictionary = None,
    english_evidence: options.EnglishEvidence = None,
    rules: options.Rules = None,
    min_confidence: options.MinConfidence = 0.0,
    style: Annotated[
        Literal["pretty", "jsonl"], Option("--format", "-f", help="The output of --check.")
    ] = "pretty",
) -> None:
    """Move the phrases that a parser has surely misattached."""
    if check and output:
        raise PpattachError("--check changes nothing and prints its list; drop -o")
    if not check and len(files) > 1:
        raise PpattachError("repair rewrites one file at a time; give one, or add --check")
    if not check and (doubt is not None or max_doubts is not None):
        raise PpattachError("--doubt and --max-doubts are options of --check; add it")
    if output and output.name.lower().endswith(COMPRESSED):
        raise PpattachError(f"{output}: repair writes plain CoNLL-U; give -o a .conllu name")
    resolver = load(**options.load_arguments(context))
    if not check:
        _rewrite(repaired(resolver, _blocks(files[0]), trust), output)
        report_rules(resolver)
        return
    least = WORTH_A_LOOK if doubt is None else doubt
    found = [one for file in files for one in findings(resolver, _blocks(file), trust, least)]
    _list(sorted(found, key=lambda finding: -finding.doubt), style)
    report_rules(resolver)
    if max_doubts is not None and len(found) > max_doubts:
        logging.getLogger("ppattach").error("that is more than --max-doubts %d", max_doubts)
        raise Exit(1)


def _blocks(file: Path) -> Iterator[Block]:
    return parse_blocks(read_lines(file, keep_bom=True), name_of(file))


def _rewrite(blocks: Iterable[tuple[Block, int]], output: Path | None) -> None:
    words = moves = 0
    with (
        replacing(output) if output else nullcontext() as stream,
        Bar(beside_output=not output) as bar,
    ):
        for block, moved in blocks:
            (stream.write if stream else write)("".join(block.lines))
            words, moves = words + len(block.words), moves + moved
            bar("words", words, None)
        if output and not words and output.exists() and output.stat().st_size:
            raise PpattachError(
                f"the input has no sentences, so {output} is left as it was; check it"
            )
    logging.getLogger("ppattach").info("%s", f"phrases moved: {moves:,}, in {words:,} words")


def _list(found: list[Finding], style: str) -> None:
    pretty = Pretty(wants_colour(), always_counts=True)
    for finding in found:
        if style == "jsonl":
            write(json_lines([finding.to_dict()]))
        else:
            write(f"{printable(finding.title())}\n{pretty([finding.attachment])}")
    logging.getLogger("ppattach").info("%s", f"doubtful attachments: {len(found):,}")
