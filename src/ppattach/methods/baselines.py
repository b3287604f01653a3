"""The methods that use no evidence."""

from collections.abc import Callable, Sequence

from ppattach.methods.verdict import Option, Verdict, by_score, certain
from ppattach.phrases.order import sides
from ppattach.records.parse import Parse
from ppattach.records.phrases import Phrase


def structure(parse: Parse, phrases: Sequence[Phrase]) -> list[Verdict]:
    return [
        Verdict("structure", [Option(word, p, p) for word, p in phrase.candidates.items()])
        for phrase in phrases
    ]


def by_position(
    parse: Parse,
    phrases: Sequence[Phrase],
    method: str,
    pick: Callable[[Parse, range, range], int | None],
) -> list[Verdict]:
    """`nearest` and `noun`, which pick a word from those before and after the phrase."""
    verdicts = []
    for phrase in phrases:
        head = pick(parse, *sides(parse, phrase))
        if head is None:
            options = [Option(word, 0.0) for word in phrase.candidates]
            verdicts.append(by_score(method, options, "no such word on that side"))
        else:
            verdicts.append(certain(method, phrase, head))
    return verdicts
