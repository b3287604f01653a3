"""Lists of heads, as published sets give them: the verbs and nouns before a preposition."""

from collections.abc import Iterator
from typing import NamedTuple

from ppattach.evaluation.cases import gold_cases
from ppattach.evaluation.quadruples import Quadruple
from ppattach.packs.profile import Profile
from ppattach.phrases.order import NOUNS, VERBS
from ppattach.records.choices import Choice, Tagged
from ppattach.records.parse import Analysis, Tree

LONGEST = 8


class HeadList(NamedTuple):
    heads: list[Tagged]  # in the order of the sentence
    marker: str
    noun: str
    answer: int  # the place of the right one

    @property
    def choice(self) -> Choice:
        return self.heads, self.marker, self.noun


def as_list(quadruple: Quadruple) -> HeadList:
    heads = [(quadruple.verb, "VERB"), (quadruple.object, "NOUN")]
    return HeadList(heads, quadruple.marker, quadruple.noun, 0 if quadruple.to_verb else 1)


def cut_list(words: Analysis, before: range, marker: str, noun: int, head: int) -> HeadList | None:
    """The last verbs and nouns `before` a phrase, if they hold its head and at least one rival."""
    places = [word for word in before if words.tags[word] in VERBS + NOUNS][-LONGEST:]
    if len(places) < 2 or head not in places:
        return None
    heads = [(words.forms[word], words.tags[word]) for word in places]
    return HeadList(heads, marker, words.forms[noun], places.index(head))


def cut_lists(gold: Tree, profile: Profile) -> Iterator[HeadList]:
    for case in gold_cases(gold, profile):
        marker, noun = gold.starts.index(case.key.start), gold.starts.index(case.noun.start)
        if found := cut_list(gold, range(marker), case.marker, noun, gold.heads[noun]):
            yield found
