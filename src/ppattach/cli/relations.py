"""ppattach relations"""

from pathlib import Path
from typing import Annotated, Literal

from typer import Option

from ppattach.cli import options
from ppattach.cli.output import wants_colour, write
from ppattach.errors import PpattachError
from ppattach.evidence.relations import listing
from ppattach.render.jsonl import json_lines
from ppattach.render.relations import relations_table, relations_tsv


def relations(
    language: options.Language,
    evidence: Annotated[
        list[str] | None,
        Option("--evidence", "-e", metavar="INDEX", help="An index. Default: the pack."),
    ] = None,
    head: Annotated[str | None, Option(metavar="LEMMA", help="Only this head.")] = None,
    marker: Annotated[
        str | None, Option(metavar="P", help="Only this preposition, postposition or case.")
    ] = None,
    noun: Annotated[str | None, Option(metavar="LEMMA", help="Only this noun.")] = None,
    head_class: options.HeadClass = None,
    against: Annotated[
        Path | None, Option(metavar="INDEX", help="Compare with this index, by log-likelihood.")
    ] = None,
    sort: Annotated[
        Literal["count", "log_dice", "log_likelihood"] | None,
        Option(case_sensitive=False, help="Default: count; with --against, log_likelihood."),
    ] = None,
    top: Annotated[
        int | None,
        Option(
            min=0,
            metavar="N",
            help="Only the first N rows; 0 is all. "
            f"Default: {listing.FIRST_ROWS} for pretty and with --examples, or else all.",
        ),
    ] = None,
    examples: Annotated[
        int, Option(min=0, metavar="N", help="Show N sentences of the index for each row.")
    ] = 0,
    style: Annotated[
        Literal["pretty", "jsonl", "tsv"], Option("--format", "-f", help="The output.")
    ] = "pretty",
) -> None:
    """List the markers of a head, the heads of a marker, or the nouns of both."""
    if evidence and evidence[1:]:
        raise PpattachError("relations reads one index; to compare two, give one with --against")
    rows = listing.relations(
        language,
        evidence[0] if evidence else None,
        head=head,
        marker=marker,
        noun=noun,
        head_class=head_class,
        against=against,
        sort=sort,
        top=listing.FIRST_ROWS if top is None and style == "pretty" else top,
        examples=examples,
    )
    if style == "jsonl":
        write(json_lines(rows))
    elif style == "tsv":
        write("".join(relations_tsv(rows, against is not None)))
    else:
        write("".join(relations_table(rows, wants_colour())))
