"""ppattach count"""

import logging
from pathlib import Path
from typing import Annotated, Literal

from typer import Argument, Option

from ppattach.cli import options
from ppattach.cli.output import wants_colour, write
from ppattach.errors import PpattachError
from ppattach.evidence.counter import Counter, Record
from ppattach.evidence.opening import PIVOT
from ppattach.evidence.phrases.query import DEFAULT_WINDOW
from ppattach.io.files import check_text, read_lines
from ppattach.methods.verdict import Settings
from ppattach.packs.profile import load_profile
from ppattach.render.escaping import printable
from ppattach.render.jsonl import json_lines
from ppattach.render.relations import marked
from ppattach.render.terminal import hits


def count(
    language: options.Language,
    phrases: Annotated[
        list[str] | None,
        Argument(help='Phrases, terms joined by NEAR, or relations such as "cut with *".'),
    ] = None,
    evidence: options.Evidence = None,
    file: Annotated[
        Path | None, Option("--input", "-i", help="A file with a phrase on each line.")
    ] = None,
    kind: Annotated[
        Literal["phrase", "parsed", "single-verb", "co-occurrence", "english"] | None,
        Option(
            case_sensitive=False,
            help="The kind of count, as attach names it. Default: phrase; with a *, parsed.",
        ),
    ] = None,
    head_class: options.HeadClass = None,
    english_evidence: Annotated[
        Path | None, Option(help="An index of English text, for --kind english.")
    ] = None,
    examples: Annotated[int, Option(min=0, metavar="N", help="Show sentences from an index.")] = 0,
    window: options.Window = DEFAULT_WINDOW,
    style: Annotated[
        Literal["pretty", "jsonl"], Option("--format", "-f", help="The output.")
    ] = "pretty",
) -> None:
    """Count phrases or relations. With several sources, the first that has one answers."""
    if not phrases and not file:
        raise PpattachError("nothing to count; give phrases, or a file of them with -i")
    check_text(" ".join(phrases or []), "the phrase")
    phrases = [
        *(phrases or []),
        *(line.strip() for line in (read_lines(file) if file else ()) if line.strip()),
    ]
    if kind == "english":
        language, evidence = PIVOT, [str(english_evidence)] if english_evidence else []
    counter = Counter(load_profile(language), evidence or [], Settings(window=window).window)
    records = counter(phrases, kind, head_class, examples)
    write(json_lines(records) if style == "jsonl" else "".join(map(_pretty, records)))
    notes = [record["note"] for record in records if "note" in record]
    if style == "pretty" and not kind and not file:
        notes += counter.lookalikes(records)
    for note in dict.fromkeys(notes):
        logging.getLogger("ppattach").warning("%s", note)


def _pretty(record: Record) -> str:
    remarks = [record["source"]] if "source" in record else []
    sentences = record.get("examples", [])
    if "kind" in record:
        remarks += [record["kind"], *_classes(record)]
        sentences = [marked(example, wants_colour()) for example in sentences]
    else:
        sentences = map(printable, sentences)
    line = f"{hits(record['count'], record.get('cutoff', 0)):>14}  {record['phrase']}"
    line += f"  ({'; '.join(remarks)})" if remarks else ""
    return printable(line) + "\n" + "".join(f"{'':18}{sentence}\n" for sentence in sentences)


def _classes(record: Record) -> list[str]:
    """Which class of head the count is for, and what the other classes have."""
    own, counts = record["head_class"], record["by_class"]
    others = [f"{count:,} as {name}" for name, count in counts.items() if count and name != own]
    if own is None:
        return [", ".join(others)] if others else []
    return [f"as {own}", *(f"also {other}" for other in others)]
