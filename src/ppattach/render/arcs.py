"""Draws attachments as arcs, for notebooks."""

from collections.abc import Iterable, Iterator
from html import escape
from itertools import groupby, pairwise

from ppattach.records.attachment import PROBABILISTIC, Attachment, Candidate, Span
from ppattach.render.escaping import printable

_CHARACTER = 9.6  # pixels; each run of text is fitted to this, whatever the font
_FAINT = 0.02  # no arc is drawn for a candidate less likely than this
_COLOURS = ("#0b6bcb", "#c2410c", "#0f8060", "#9333ea", "#be185d", "#8a6500")


def arcs_html(attachments: Iterable[Attachment]) -> str:
    sentences = groupby(attachments, key=lambda a: (a.sentence, a.offset, a.text))
    drawings = (
        f'<div style="overflow-x:auto">{_sentence(list(group))}</div>' for _, group in sentences
    )
    return "".join(drawings) or "<p>No phrases.</p>"


def _sentence(attachments: list[Attachment]) -> str:
    """One sentence, with an arc from each phrase to each candidate, as heavy as it is likely."""
    text = attachments[0].text
    gaps = (abs(_middle(c.head) - _middle(a.marker)) for a in attachments for c in _drawn(a))
    baseline = round(_rise(max(gaps, default=0)) + 26)
    width, height = round(len(text) * _CHARACTER + 24), baseline + 30
    groups = "".join(_phrase(a, index, baseline) for index, a in enumerate(attachments))
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" role="img" '
        f'style="max-width:none" aria-label="{_escaped(_summary(attachments))}" '
        'font-family="monospace">'
        f"{groups}{''.join(_words(text, attachments, baseline))}</svg>"
    )


def _drawn(a: Attachment) -> list[Candidate]:
    """Without probabilities, there is an arc only to a head that has been chosen."""
    shows_rivals = a.method in PROBABILISTIC and a.head is not None
    return [
        c for c in a.candidates if c.head == a.head or (shows_rivals and c.probability >= _FAINT)
    ]


def _phrase(a: Attachment, index: int, baseline: int) -> str:
    colour = _COLOURS[index % len(_COLOURS)]
    first, last = min(a.marker.start, a.noun.start), max(a.marker.end, a.noun.end)
    underline = f'<path d="M{_x(first)} {baseline + 8}H{_x(last)}" stroke-width="3"/>'
    arcs = "".join(_arc(a, candidate, baseline - 18) for candidate in _drawn(a))
    return f'<g stroke="{colour}" fill="{colour}">{underline}{arcs}{_label(a, baseline)}</g>'


def _label(a: Attachment, baseline: int) -> str:
    """The confidence stands under the marker, where no arc can cross it."""
    if a.confidence is None or a.method not in PROBABILISTIC:
        return ""
    return (
        f'<text x="{_middle(a.marker)}" y="{baseline + 24}" font-size="12" '
        f'text-anchor="middle" stroke="none">{a.confidence:.0%}</text>'
    )


def _arc(a: Attachment, candidate: Candidate, top: int) -> str:
    start, end, chance = _middle(a.marker), _middle(candidate.head), candidate.probability
    rise = _rise(abs(end - start))
    dashes = "" if candidate.head == a.head else ' stroke-dasharray="5 4"'
    share = f" {chance:.0%}" if a.method in PROBABILISTIC else ""
    return (
        f'<path class="arc" d="M{start} {top}C{start} {top - rise / 0.75:.0f} {end} '
        f'{top - rise / 0.75:.0f} {end} {top - 4}" '
        f'fill="none" stroke-width="{1 + 3 * chance:.1f}" '
        f'opacity="{0.4 + 0.6 * chance:.2f}"{dashes}>'
        f"<title>{_escaped(candidate.head.text)}{share}</title></path>"
        f'<path d="M{end - 5} {top - 7}h10l-5 9z" stroke="none"/>'
    )


def _words(text: str, attachments: list[Attachment], baseline: int) -> Iterator[str]:
    """The sentence in runs that break at every word that an arc touches."""
    spans = [span for a in attachments for span in (a.marker, a.noun, *(c.head for c in _drawn(a)))]
    edges = {0, len(text), *(edge for span in spans for edge in (span.start, span.end))}
    for start, end in pairwise(sorted(edges)):
        if run := text[start:end].strip():
            left = text.index(run, start)
            yield (
                f'<text x="{_x(left)}" y="{baseline}" font-size="16" fill="currentColor" '
                f'textLength="{len(run) * _CHARACTER:.0f}" '
                f'lengthAdjust="spacingAndGlyphs">{_escaped(run)}</text>'
            )


def _summary(attachments: list[Attachment]) -> str:
    return "; ".join(f"{a.noun.text} → {a.head.text if a.head else '?'}" for a in attachments)


def _rise(gap: float) -> float:
    return min(10 + 1.3 * float(gap**0.68), 170)


def _x(position: float) -> int:
    return round(12 + position * _CHARACTER)


def _middle(span: Span) -> int:
    return _x((span.start + span.end) / 2)


def _escaped(text: str) -> str:
    return escape(printable(text)).replace("$", "&#36;")  # a notebook would take $…$ for maths
