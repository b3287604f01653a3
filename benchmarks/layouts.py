"""How many of a clean text's attachments each way of laying it out keeps.

A layout is made of units: paragraphs, sentences, headings or items. The clean text has each unit
on one line, with a blank line after it.
"""

import random
import re
import textwrap
from collections.abc import Callable, Iterator
from functools import partial
from itertools import accumulate

import ppattach
from benchmarks.common import print_table
from benchmarks.data import treebank
from ppattach.io.conllu import read_blocks

SETS = ("en_ewt-test", "en_gum-dev", "es_gsd-test")
PARAGRAPH = 5  # sentences
NARROW, WIDE = " ijlftr.,;:'()I", "mwMW"  # letters, in print

Laid = tuple[list[str], str]  # the units, and the text that a user would give


def paragraphs(sentences: list[str]) -> list[str]:
    return [" ".join(sentences[n : n + PARAGRAPH]) for n in range(0, len(sentences), PARAGRAPH)]


def bare(sentence: str) -> str:
    return sentence.rstrip(".!?… ") or sentence


def wrapped(sentences: list[str], fill: Callable[[str], str], gap: str = "\n\n") -> Laid:
    units = paragraphs(sentences)
    return units, gap.join(map(fill, units))


def fill_to(width: int, **options) -> Callable[[str], str]:
    return partial(textwrap.fill, width=width, break_long_words=False, **options)


def fill_as_printed(paragraph: str) -> str:
    lines, used = [[]], 0.0
    for word in paragraph.split():
        size = sum(0.55 if c in NARROW else 1.6 if c in WIDE else 1 for c in word + " ")
        if lines[-1] and used + size > 55:
            lines, used = [*lines, []], 0.0
        lines[-1].append(word)
        used += size
    return "\n".join(map(" ".join, lines))


def fill_with_hyphens(paragraph: str, width: int = 50) -> str:
    """A word that does not fit is broken at its last syllable that does."""
    lines = [""]
    for word in paragraph.split():
        room = width - len(lines[-1])
        syllables = re.finditer(r"(?<=[a-zá-ú]{2})(?=[b-df-hj-np-tv-z][aeiouáéíóú][a-z])", word)
        cut = max((s.start() for s in syllables if s.start() < room), default=0)
        if len(word) <= room:
            lines[-1] += word + " "
        else:
            lines[-1] += word[:cut] + "-" * bool(cut)
            lines.append(word[cut:] + " ")
    return "\n".join(line.rstrip() for line in lines).lstrip()


def windows_twice(sentences: list[str]) -> Laid:
    units, text = wrapped(sentences, fill_to(72))
    return units, text.replace("\n", "\r\r\n")


def one_a_line(sentences: list[str], change: Callable[[str], str] = str) -> Laid:
    units = list(map(change, sentences))
    return units, "\n".join(units)


def with_headings(sentences: list[str], fill: Callable[[str], str] = str) -> Laid:
    """A heading is the start of a sentence from elsewhere, up to a long word."""
    rng, units = random.Random(0), []
    starts = [re.match(r"[A-Z](?:[^\W\d]+ ){1,6}[^\W\d]{5,}", s) for s in sentences]
    headings = [start[0] for start in starts if start]
    for paragraph in paragraphs(sentences):
        units += [rng.choice(headings or ["Notes"]), paragraph]
    return units, "".join(fill(unit) + "\n" * (1 + n % 2) for n, unit in enumerate(units))


def as_items(sentences: list[str], mark: str, fill: Callable[[str], str] = str) -> Laid:
    units = list(map(bare, sentences))
    return units, "\n".join(fill(mark.format(n % 9 + 1) + unit) for n, unit in enumerate(units))


def mixed(sentences: list[str]) -> Laid:
    """Every ten sentences have another layout."""
    rng, kinds = random.Random(0), [make for make in LAYOUTS.values() if make is not mixed]
    parts = [rng.choice(kinds)(sentences[n : n + 10]) for n in range(0, len(sentences), 10)]
    return [unit for units, _ in parts for unit in units], "\n\n".join(text for _, text in parts)


LAYOUTS: dict[str, Callable[[list[str]], Laid]] = {
    "wrapped at 30": partial(wrapped, fill=fill_to(30)),
    "wrapped at 72": partial(wrapped, fill=fill_to(72)),
    "wrapped at 120, no blank lines": partial(wrapped, fill=fill_to(120), gap="\n"),
    "wrapped as in print": partial(wrapped, fill=fill_as_printed),
    "wrapped, with hyphens": partial(wrapped, fill=fill_with_hyphens),
    "wrapped, CR CR LF": windows_twice,
    "a paragraph a line": partial(wrapped, fill=str, gap="\n"),
    "a sentence a line": one_a_line,
    "the same, no full stops": partial(one_a_line, change=bare),
    "the same, in lower case": partial(one_a_line, change=lambda text: bare(text).lower()),
    "headings": with_headings,
    "headings, wrapped": partial(with_headings, fill=fill_to(72)),
    "bullets": partial(as_items, mark="- "),
    "numbered items, wrapped": partial(as_items, mark="{}. ", fill=fill_to(72)),
    "a mixture": mixed,
}


def attachments(found: Iterator, text: str) -> set[tuple[int, ...]]:
    """Each word goes by the number of letters up to its end, which no layout changes."""
    letters = [0, *accumulate(map(str.isalpha, text))]
    return {
        tuple(letters[a.offset + word.end] for word in (a.marker, a.noun, a.head))
        for a in found
        if a.head
    }


def kept(resolver: ppattach.Resolver, units: list[str], text: str) -> float:
    clean = "\n\n".join(units)
    wanted = attachments(resolver(clean), clean)
    return 100 * len(wanted & attachments(resolver(text), text)) / len(wanted)


def main() -> None:
    columns = []
    for name in SETS:
        resolver = ppattach.load(name[:2])
        sentences = [block.sentence().text for block in read_blocks(treebank(name))]
        columns.append([kept(resolver, *make(sentences)) for make in LAYOUTS.values()])
    print_table(["% of attachments kept", *SETS], zip(LAYOUTS, *columns, strict=True))


if __name__ == "__main__":
    main()
