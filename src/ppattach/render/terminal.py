"""Attachments for a person to read."""

import re
from collections.abc import Iterable, Iterator
from itertools import groupby

from ppattach.records.attachment import PROBABILISTIC, Attachment, Candidate, Span
from ppattach.records.counts import Count
from ppattach.render.escaping import printable

CLOSE = 0.1  # a runner-up this likely is shown
EXPLAIN_BELOW = 0.99  # a surer decision of `combined` is shown without its counts
_GAP = 44  # characters of sentence kept between a head and its phrase, and of a long phrase
HEAD, PHRASE, FAINT = "1;32", "1;36", "2"
_PREFIXES = {  # an exact phrase has none
    "parsed": "parsed: ",
    "english": "English: ",
    "single-verb": "single-verb: ",
    "co-occurrence": "anywhere: ",
}


class Pretty:
    def __init__(self, colour: bool, explain: bool = False, always_counts: bool = False) -> None:
        self._colour, self._explain, self._always_counts = colour, explain, always_counts

    def __call__(self, attachments: Iterable[Attachment]) -> str:
        lines = []
        for _, sentence in groupby(attachments, key=lambda a: (a.sentence, a.offset, a.text)):
            group = list(sentence)
            document = group[0].document
            lines.append(_clean(("" if document is None else f"[{document}] ") + group[0].text))
            lines += [*(line for attachment in group for line in self._lines(attachment)), ""]
        return "".join(line + "\n" for line in lines)

    def _lines(self, a: Attachment) -> Iterator[str]:
        case = (
            f" ({printable(a.marker.text)})"
            if a.marker.text not in ("", a.noun.text) and a.marker.start >= a.noun.start
            else ""
        )
        yield f"  {self._excerpt(a)}{case}  →  {self._outcome(a)}"
        shown = a.candidates
        if a.method == "combined" and not self._explain:
            shown = shown[:2] if self._always_counts or shown[0].probability < EXPLAIN_BELOW else []
        for candidate in shown:
            for line in self._explanation(a, candidate):
                yield self._painted("      " + printable(line), FAINT)

    def _explanation(self, a: Attachment, candidate: Candidate) -> Iterator[str]:
        """In full, every query on its own line; otherwise the counts that are not zero."""
        name, evidence = candidate.head.text, candidate.evidence
        if a.method == "combined":
            # The counts may all favour one head while the parser decides for the other.
            title = (
                f"{name}: {candidate.structure:.0%} by structure, "
                f"{candidate.probability:.0%} with counts"
            )
            if not self._explain:
                yield f"{title} ({'; '.join(_summary(evidence)) or 'none'})"
                return
        elif evidence or candidate.note:
            score = "no score" if candidate.score is None else f"score {candidate.score:.4g}"
            title = f"{name}: {score}" + (f", as {candidate.note}" if candidate.note else "")
        else:
            return
        yield title
        for count in evidence:
            yield f"  {_query(count):<44} {hits(count.count, count.cutoff):>12}  {count.source}"

    def _outcome(self, a: Attachment) -> str:
        if a.head is None:
            return printable(f"no decision ({a.method}: {a.reason})")
        outcome = self._painted(printable(a.head.text), HEAD)
        if a.method in PROBABILISTIC:
            best, *others = a.candidates
            outcome += f" {best.probability:.0%}"
            if others and others[0].probability >= CLOSE:
                outcome += f", or {printable(others[0].head.text)} {others[0].probability:.0%}"
        if a.method != "combined":
            outcome += printable(f"  ({a.method}: {a.reason})" if a.reason else f"  ({a.method})")
        return outcome

    def _excerpt(self, a: Attachment) -> str:
        phrase = self._painted(f"[{_shortened(a.phrase.text)}]", PHRASE)
        if a.head is None:
            return phrase
        head = self._painted(f"*{printable(a.head.text)}*", HEAD)
        if a.head.start < a.phrase.start:
            return head + _between(a.text, a.head, a.phrase) + phrase
        return phrase + _between(a.text, a.phrase, a.head) + head

    def _painted(self, text: str, style: str) -> str:
        return painted(text, style, self._colour)


def painted(text: str, style: str, colour: bool) -> str:
    return f"\x1b[{style}m{text}\x1b[0m" if colour else text


def hits(count: int, cutoff: int) -> str:
    return f"{count:,}" if count or cutoff <= 1 else f"0 (under {cutoff:,})"


def _query(count: Count) -> str:
    return f'{_PREFIXES.get(count.kind, "")}"{count.query}"'


def _summary(evidence: Iterable[Count]) -> Iterator[str]:
    """The counts that are not zero. The first from each source names it, and their kind."""
    seen = (count for count in evidence if count.count)
    for source, (first, *others) in groupby(seen, key=lambda count: count.source):
        yield f"{source}, {_query(first)} {first.count:,}"
        yield from (f'"{count.query}" {count.count:,}' for count in others)


def _between(text: str, first: Span, second: Span) -> str:
    return _shortened(text[first.end : second.start])


def _shortened(text: str) -> str:
    if len(text := _clean(text)) <= _GAP + 12:
        return text
    return f"{text[: _GAP // 2].rpartition(' ')[0]} … {text[-_GAP // 2 :].partition(' ')[2]}"


def _clean(text: str) -> str:
    return re.sub(" +", " ", printable(text))
