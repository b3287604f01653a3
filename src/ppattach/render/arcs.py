"""Draws attachment records as arcs, for the web page and for notebooks."""

from collections.abc import Iterable, Iterator
from html import escape
from itertools import groupby, pairwise
from typing import Any

from ppattach.render.escaping import printable

Record = dict[str, Any]

_CHARACTER = 9.6  # pixels; each run of text is fitted to this, whatever the font
_FAINT = 0.02  # no arc is drawn for a candidate less likely than this
_COLOURS = ("#0b6bcb", "#c2410c", "#0f8060", "#9333ea", "#be185d", "#8a6500")


def arcs_html(records: Iterable[Record]) -> str:
    sentences = groupby(records, key=lambda record: (record["sentence"], record["text"]))
    drawings = (
        f'<div style="overflow-x:auto">{arcs_svg(list(group))}</div>' for _, group in sentences
    )
    return "".join(drawings) or "<p>No phrases.</p>"


def arcs_svg(records: list[Record]) -> str:
    """One sentence, with an arc from each phrase to each candidate, as heavy as it is likely."""
    text = records[0]["text"]
    gaps = (abs(_middle(c["head"]) - _middle(r["marker"])) for r in records for c in _drawn(r))
    baseline = round(_rise(max(gaps, default=0)) + 40)
    width, height = round(len(text) * _CHARACTER + 24), baseline + 20
    groups = "".join(_phrase(record, index, baseline) for index, record in enumerate(records))
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" role="img" '
        f'style="max-width:none" aria-label="{_escaped(_summary(records))}" '
        'font-family="monospace">'
        f"{groups}{''.join(_words(text, records, baseline))}</svg>"
    )


def _drawn(record: Record) -> list[Record]:
    return [
        c for c in record["candidates"] if c["probability"] >= _FAINT or c["head"] == record["head"]
    ]


def _phrase(record: Record, index: int, baseline: int) -> str:
    colour, start, top = _COLOURS[index % len(_COLOURS)], _middle(record["marker"]), baseline - 18
    core = (
        min(record["marker"]["start"], record["noun"]["start"]),
        max(record["marker"]["end"], record["noun"]["end"]),
    )
    parts = [f'<path d="M{_x(core[0])} {baseline + 8}H{_x(core[1])}" stroke-width="3"/>']
    for candidate in _drawn(record):
        end, chance = _middle(candidate["head"]), candidate["probability"]
        rise, chosen = _rise(abs(end - start)), candidate["head"] == record["head"]
        dashes = "" if chosen else ' stroke-dasharray="5 4"'
        parts.append(
            f'<path class="arc" d="M{start} {top}C{start} {top - rise / 0.75:.0f} {end} '
            f'{top - rise / 0.75:.0f} {end} {top - 4}" '
            f'fill="none" stroke-width="{1 + 3 * chance:.1f}" '
            f'opacity="{0.4 + 0.6 * chance:.2f}"{dashes}/>'
            f'<path d="M{end - 5} {top - 7}h10l-5 9z" stroke="none"/>'
            f'<text x="{(start + end) / 2}" y="{top - rise - 6:.0f}" font-size="12" '
            f'text-anchor="middle" stroke="none">{chance:.0%}</text>'
        )
    return f'<g data-phrase="{index}" stroke="{colour}" fill="{colour}">{"".join(parts)}</g>'


def _words(text: str, records: list[Record], baseline: int) -> Iterator[str]:
    """The sentence in runs that break at every word that an arc touches."""
    spans = [
        span
        for r in records
        for span in (r["marker"], r["noun"], *(c["head"] for c in r["candidates"]))
    ]
    for start, end in pairwise(
        sorted({0, len(text), *(span[edge] for span in spans for edge in ("start", "end"))})
    ):
        if run := text[start:end].strip():
            left = text.index(run, start)
            yield (
                f'<text x="{_x(left)}" y="{baseline}" font-size="16" fill="currentColor" '
                f'textLength="{len(run) * _CHARACTER:.0f}" '
                f'lengthAdjust="spacingAndGlyphs">{_escaped(run)}</text>'
            )


def _summary(records: list[Record]) -> str:
    return "; ".join(
        f"{r['noun']['text']} → {r['head']['text'] if r['head'] else '?'}" for r in records
    )


def _rise(gap: float) -> float:
    return min(10 + 1.3 * float(gap**0.68), 170)


def _x(position: float) -> int:
    return round(12 + position * _CHARACTER)


def _middle(span: Record) -> int:
    return _x((span["start"] + span["end"]) / 2)


def _escaped(text: str) -> str:
    return escape(printable(text)).replace("$", "&#36;")  # a notebook would take $…$ for maths
