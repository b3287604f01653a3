"""Fits the verdicts together into one tree, which everything that we put out is read from."""

from collections.abc import Sequence
from typing import NamedTuple

from ppattach.methods.rules import RULE
from ppattach.methods.verdict import Verdict
from ppattach.records.attachment import PROBABILISTIC
from ppattach.records.parse import ROOT, Parse, base
from ppattach.records.phrases import Phrase, Phrases
from ppattach.trees.edit import Edit
from ppattach.trees.walking import ancestors

_ROLES = frozenset({"nsubj", "obj", "iobj"})
# Labels that say no more than "a modifier", or that no phrase can have.
_PLAIN = frozenset("obl nmod dep flat fixed case det punct amod advmod nummod mark cc".split())


class Decisions(NamedTuple):
    parse: Parse  # with the decided tree
    phrases: list[Phrase]
    verdicts: list[Verdict]

    def confidences(self) -> dict[int, float]:
        """By the noun of each phrase whose method gives a probability."""
        return {
            phrase.noun: verdict.options[0].probability
            for phrase, verdict in zip(self.phrases, self.verdicts, strict=True)
            if verdict.decided and verdict.method in PROBABILISTIC
        }


def settle(phrases: Phrases, verdicts: Sequence[Verdict]) -> Decisions:
    """A rule, and then the surest verdict, has the first claim when two cannot both stand."""
    edit, settled = Edit(phrases.parse), list(verdicts)
    for phrase in phrases.items:
        if phrase.marker_first < phrase.marker_last:
            _join_marker(edit, phrase, phrases.parse.batch.extents[phrase.sentence])
    decided = [place for place, verdict in enumerate(verdicts) if verdict.decided]
    decided.sort(key=lambda i: (verdicts[i].method != RULE, -verdicts[i].options[0].probability))
    placed: dict[int, Verdict] = {}  # by the noun that carries the arc
    for place in decided:
        leader, verdict = phrases.items[place].leader, verdicts[place]
        if leader not in placed:
            settled[place] = _place(edit, leader, verdict, placed)
            if settled[place].decided:
                placed[leader] = settled[place]
        elif verdict.options[0].word != edit.heads[leader]:  # conjoined phrases share a head
            settled[place] = placed[leader]
    for leader in placed:
        edit.relations[leader] = _relation(edit, phrases.parse, leader)
    return Decisions(edit.result(), phrases.items, settled)


def _join_marker(edit: Edit[Parse], phrase: Phrase, extent: range) -> None:
    """However the parser built "a través de", it ends as one `case` of the phrase's noun."""
    marker = range(phrase.marker_first, phrase.marker_last + 1)
    if above := [word for word in ancestors(phrase.noun, edit.heads) if word in marker]:
        edit.lift(phrase.noun, above[-1], "case")
    for word in extent:
        if edit.heads[word] in marker and word not in marker:
            edit.move(word, phrase.noun, edit.relations[word])
    edit.move(marker[0], phrase.noun, "case")
    for word in marker[1:]:
        edit.move(word, marker[0], "fixed")


def _place(edit: Edit[Parse], noun: int, verdict: Verdict, placed: dict[int, Verdict]) -> Verdict:
    """Put the verdict into the tree, or its next best if it would close a cycle of decisions."""
    for rank, option in enumerate(verdict.options):
        if option.probability and _attach(edit, noun, option.word, placed):
            if not rank:
                return verdict
            options = [option, *verdict.options[:rank], *verdict.options[rank + 1 :]]
            return Verdict(
                verdict.method, options, True, "the likelier head depends on this phrase"
            )
    return verdict.abstaining("every head depends on this phrase")


def _attach(edit: Edit[Parse], noun: int, head: int, placed: dict[int, Verdict]) -> bool:
    """If the head hangs under the noun, it is lifted out by an arc that no decision has fixed."""
    if edit.heads[noun] == head or edit.move(noun, head, edit.relations[noun]):
        return True
    path = [head, *ancestors(head, edit.heads)]
    free = [word for word in path[: path.index(noun)] if word not in placed]
    if free:
        edit.lift(free[-1], noun, "dep")
        edit.move(noun, head, "dep")
    return bool(free)


def _relation(edit: Edit[Parse], parse: Parse, noun: int) -> str:
    """The parser's label stays wherever it still makes sense."""
    head, relation = edit.heads[noun], edit.relations[noun]
    assert head != ROOT
    if base(relation) in _ROLES and parse.tags[head] == "VERB":
        return relation
    if head == parse.heads[noun] and base(relation) not in _PLAIN:
        return relation
    return edit.modifier_relation(noun, head)
