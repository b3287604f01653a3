"""ppattach repair"""

import logging
from collections.abc import Iterable
from contextlib import nullcontext
from pathlib import Path
from typing import Annotated, Literal

from typer import Argument, Context, Option

from ppattach.cli import options
from ppattach.cli.output import Bar, wants_colour, write
from ppattach.cli.rule_report import report_rules
from ppattach.errors import PpattachError
from ppattach.io.conllu import Block, parse_blocks
from ppattach.io.files import COMPRESSED, name_of, read_lines
from ppattach.records.parse import Tree
from ppattach.render.escaping import printable
from ppattach.render.jsonl import json_lines
from ppattach.render.terminal import Pretty
from ppattach.repair.judgement import FILE_TRUST, WORTH_A_LOOK
from ppattach.repair.treebank import Doubt, doubts, repaired
from ppattach.resolver import load
from ppattach.saving import replacing


def repair(
    context: Context,
    file: Annotated[Path, Argument(help="CoNLL-U from any parser; - for standard input.")],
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
    trust: Annotated[
        float, Option(min=1, help="How far the parser's choice multiplies the odds of its head.")
    ] = FILE_TRUST,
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
    if output and output.name.lower().endswith(COMPRESSED):
        raise PpattachError(f"{output}: repair writes plain CoNLL-U; give -o a .conllu name")
    resolver = load(**options.load_arguments(context))
    blocks = parse_blocks(read_lines(file, keep_bom=True), name_of(file))
    if check:
        _check(doubts(resolver, blocks, trust), name_of(file), style)
    else:
        _rewrite(repaired(resolver, blocks, trust), output)
    report_rules(resolver)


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


def _check(blocks: Iterable[tuple[Block, Tree, list[Doubt]]], name: str, style: str) -> None:
    found = [item for _, _, items in blocks for item in items if item.confidence >= WORTH_A_LOOK]
    pretty = Pretty(wants_colour(), always_counts=True)
    for item in sorted(found, key=lambda item: -item.confidence):
        if style == "jsonl":
            where = {"line": item.line, "current": item.current, "doubt": item.confidence}
            write(json_lines([where | item.attachment.to_dict()]))
        else:
            title = (
                f"{name}:{item.line}: {item.attachment.noun.text} hangs from {item.current.text}; "
                f"doubt {item.confidence:.0%}"
            )
            write(f"{printable(title)}\n{pretty([item.attachment])}")
