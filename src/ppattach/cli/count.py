"""ppattach count"""

from pathlib import Path
from typing import Annotated, Any, Literal

from typer import Argument, Option

from ppattach.cli import options
from ppattach.cli.output import write
from ppattach.errors import PpattachError
from ppattach.evidence.opening import Evidence
from ppattach.evidence.phrases.query import DEFAULT_WINDOW, CountSource, Query
from ppattach.io.files import check_text, read_lines
from ppattach.methods.verdict import Settings
from ppattach.packs.pack import find_pack
from ppattach.packs.profile import load_profile
from ppattach.render.escaping import printable
from ppattach.render.jsonl import json_lines
from ppattach.render.terminal import hits


def count(
    language: options.Language,
    phrases: Annotated[list[str] | None, Argument(help="Phrases, or terms joined by NEAR.")] = None,
    evidence: options.Evidence = None,
    file: Annotated[
        Path | None, Option("--input", "-i", help="A file with a phrase on each line.")
    ] = None,
    examples: Annotated[int, Option(min=0, metavar="N", help="Show sentences from an index.")] = 0,
    window: options.Window = DEFAULT_WINDOW,
    style: Annotated[
        Literal["pretty", "jsonl"], Option("--format", "-f", help="The output.")
    ] = "pretty",
) -> None:
    """Count phrases. With several sources, the first that has the phrase answers."""
    if not phrases and not file:
        raise PpattachError("nothing to count; give phrases, or a file of them with -i")
    check_text(" ".join(phrases or []), "the phrase")
    phrases = [
        *(phrases or []),
        *(line.strip() for line in (read_lines(file) if file else ()) if line.strip()),
    ]
    settings = Settings(window=window)
    queries = [Query.parse(phrase, settings.window) for phrase in phrases]
    profile = load_profile(language)
    sources = Evidence(profile, find_pack(profile), evidence or []).phrases()
    if examples and not any(source.keeps_text for source in sources):
        raise PpattachError(
            "examples come from an index that keeps its text; "
            "build one with `ppattach index` and give it with -e"
        )
    for phrase, query, (source, found) in zip(
        phrases, queries, _answers(queries, sources), strict=True
    ):
        record = {"phrase": phrase, "count": found}
        record |= {"cutoff": source.cutoff} if not found and source.cutoff > 1 else {}
        record |= {"source": source.name} if len(sources) > 1 else {}
        record |= {"examples": source.examples(query, examples)} if examples else {}
        write(json_lines([record]) if style == "jsonl" else _pretty(record))


def _answers(queries: list[Query], sources: list[CountSource]) -> list[tuple[CountSource, int]]:
    for query in queries:
        if not any(source.can_answer(query) for source in sources):
            names = ", ".join(source.name for source in sources) or "a language with no pack"
            raise PpattachError(
                f'{names} cannot count "{query}"; '
                "an index can: build one with `ppattach index` and give it with -e"
            )
    answers: dict[Query, tuple[CountSource, int]] = {}
    for source in sources:
        asked = [
            q
            for q in dict.fromkeys(queries)
            if source.can_answer(q) and not (q in answers and answers[q][1])
        ]
        answers |= {
            query: (source, found) for query, found in zip(asked, source.counts(asked), strict=True)
        }
    return [answers[query] for query in queries]


def _pretty(record: dict[str, Any]) -> str:
    source = f"  ({record['source']})" if "source" in record else ""
    lines = [f"{hits(record['count'], record.get('cutoff', 0)):>14}  {record['phrase']}{source}"]
    lines += [f"{'':18}{example}" for example in record.get("examples", [])]
    return "".join(printable(line) + "\n" for line in lines)
