"""Rows of relations, for a person and for a spreadsheet."""

from collections.abc import Iterator, Sequence
from typing import Any

from ppattach.render.escaping import printable
from ppattach.render.terminal import FAINT, HEAD, PHRASE, hits, painted
from ppattach.render.tsv import tsv_line

Row = dict[str, Any]

_COLUMNS = "head head_class marker noun count total share log_dice cutoff".split()
_AGAINST = "against_count against_total against_share log_likelihood leans_to".split()
_WORDS = ("leans to", "class", "relation")  # the columns that are set to the left


def marked(example: dict[str, Any], colour: bool = False) -> str:
    """The sentence as `attach` marks one: its *head*, and its [phrase]."""
    text, head = example["text"], example["head"]
    parts = [part for part in (example["marker"], example["noun"]) if part]
    start, end = min(part["start"] for part in parts), max(part["end"] for part in parts)

    def with_head(first: int, last: int) -> str:
        if not first <= head["start"] < head["end"] <= last:
            return printable(text[first:last])
        word = painted(f"*{printable(head['text'])}*", HEAD, colour)
        return printable(text[first : head["start"]]) + word + printable(text[head["end"] : last])

    phrase = painted(f"[{with_head(start, end)}]", PHRASE, colour)
    return " ".join((with_head(0, start) + phrase + with_head(end, len(text))).split())


def relations_tsv(rows: Sequence[Row], compares: bool) -> Iterator[str]:
    """Each example has a column, so a relation stays one row."""
    names = [*_COLUMNS, *(_AGAINST if compares else [])]
    width = max((len(row.get("examples", [])) for row in rows), default=0)
    yield tsv_line([*names, *(f"example_{number + 1}" for number in range(width))])
    for row in rows:
        sentences = [marked(example) for example in row.get("examples", [])]
        yield tsv_line([*map(row.get, names), *sentences, *[None] * (width - len(sentences))])


def relations_table(rows: Sequence[Row], colour: bool) -> Iterator[str]:
    table = [_cells(row) for row in rows]
    if not table:
        return
    widths = {name: max(len(name), *(len(cells[name]) for cells in table)) for name in table[0]}
    yield painted(_aligned({name: name for name in widths}, widths), FAINT, colour) + "\n"
    for row, cells in zip(rows, table, strict=True):
        yield _aligned(cells, widths) + "\n"
        yield from (f"      {marked(example, colour)}\n" for example in row.get("examples", []))


def _cells(row: Row) -> dict[str, str]:
    cells = {
        "count": hits(row["count"], row["cutoff"]),
        "out of": f"{row['total']:,}",
        "share": _figure(row["share"], ".1%"),
        "logDice": _figure(row["log_dice"], ".2f"),
    }
    if "leans_to" in row:
        cells |= {
            "against": f"{row['against_count']:,} of {row['against_total']:,}",
            "its share": _figure(row["against_share"], ".1%"),
            "LL": _figure(row["log_likelihood"], "+,.2f"),
            "leans to": printable(row["leans_to"] or "-"),
        }
    relation = f"{row['head'] or '*'} {row['marker']} {row['noun'] or '*'}"
    return cells | {"class": row["head_class"], "relation": printable(relation)}


def _figure(value: float | None, style: str) -> str:
    return "-" if value is None else format(value, style)


def _aligned(cells: dict[str, str], widths: dict[str, int]) -> str:
    padded = (
        cell.ljust(widths[name]) if name in _WORDS else cell.rjust(widths[name])
        for name, cell in cells.items()
    )
    return "  ".join(padded).rstrip()
