"""Phrases in a language of prepositions."""

from collections.abc import Iterator
from typing import NamedTuple

from ppattach.normalise import fold
from ppattach.packs.profile import Profile
from ppattach.phrases.markers import MAX_WORDS, Markers
from ppattach.phrases.order import (
    ARGUMENTS,
    NOMINAL,
    NOUNS,
    VERBS,
    WordOrder,
    closest,
    first_conjunct,
)
from ppattach.records.parse import Analysis, base
from ppattach.records.phrases import Marked

_MARKING = ("case", "mark")
_BEFORE_NOUN = ("det", "amod", "nummod", "compound", "nmod:poss")
_OPENING_TAGS = ("VERB", "NOUN", "ADJ", "ADV")
_OWN_RIGHT = ("obj", "nsubj")


class _Marker(NamedTuple):
    noun: int
    name: str
    first: int
    last: int


class Prepositions(WordOrder):
    def __init__(self, profile: Profile, trusts_tags: bool) -> None:
        """Unless it `trusts_tags`, a word that the profile does not list is no preposition."""
        self._markers, self._trusts_tags = Markers(profile), trusts_tags
        self._contractions = profile.contractions
        self._articles = set().union(*profile.determiners.values())

    def may_have_phrases(self, forms: list[str]) -> bool:
        return self._trusts_tags or not self._markers.signs.isdisjoint(
            map(self._markers.name, forms)
        )

    def rivals(self, words: Analysis, before: range, after: range) -> list[int | None]:
        return [closest(words, before, VERBS), closest(words, before, NOUNS)]

    def nearest(self, words: Analysis, before: range, after: range) -> int | None:
        return closest(words, before, VERBS + NOUNS)

    def nearest_noun(self, words: Analysis, before: range, after: range) -> int | None:
        return closest(words, before, NOUNS)

    def _marked(self, words: Analysis, extent: range) -> Iterator[Marked]:
        found: dict[int, Marked] = {}
        for noun, name, first, last in self._found(words, extent):
            if noun in found:
                continue
            if leading := found.get(first_conjunct(words, noun)):
                leader, anchor = leading.leader, leading.anchor
            else:
                leader = anchor = noun
                while first <= words.heads[anchor] <= last:  # "debido" heads "a la lluvia"
                    anchor = words.heads[anchor]
            found[noun] = Marked(noun, name, first, last, leader, anchor)
        return iter(found.values())

    def _found(self, words: Analysis, extent: range) -> Iterator[_Marker]:
        """A listed marker of several words comes first, whatever the parser made of its parts."""
        name, openers, free = self._markers.name, self._markers.openers, extent.start
        forms, tags, relations = words.forms, words.tags, words.relations
        for word in [
            w
            for w in extent
            if relations[w] in _MARKING
            or name(forms[w]) in openers
            or (tags[w] == "PRON" and fold(forms[w]) in self._contractions)
        ]:
            if word >= free:
                marker = (
                    self._fused(words, word)
                    or self._listed(words, word, extent)
                    or self._parsed(words, word, extent)
                )
                if marker:
                    free = marker.last + 1
                    yield marker

    def _fused(self, words: Analysis, word: int) -> _Marker | None:
        """A contraction with a pronoun, such as "disso", is both the marker and the noun."""
        if words.tags[word] != "PRON":
            return None
        form, relation = words.forms[word], words.relations[word]
        pronoun = self._contractions.get(fold(form), "").partition(" ")[2]
        # As an object, "nos" is "us", and no contraction of "em os".
        is_object = relation in ("obj", "iobj") and pronoun not in self._articles
        is_phrase = pronoun and (is_object or relation in ("obl", "nmod"))
        return _Marker(word, self._markers.name(form), word, word) if is_phrase else None

    def _listed(self, words: Analysis, first: int, extent: range) -> _Marker | None:
        found = self._markers.longest(words, first, extent.stop)
        if found is None or _stands_alone(words, first, extent):
            return None
        last, name = found
        noun = _noun_after(words, range(first, last + 1), extent)
        return None if noun is None else _Marker(noun, name, first, last)

    def _parsed(self, words: Analysis, first: int, extent: range) -> _Marker | None:
        """The words that the parser has joined as one marker, up to their last preposition."""
        if words.relations[first] not in _MARKING:
            return None
        end = first + 1
        while end < min(first + MAX_WORDS, extent.stop) and _continues(words, first, end):
            end += 1
        while not self._is_preposition(words, end - 1):
            if (end := end - 1) == first:
                return None
        noun, parts = _noun_after(words, range(first, end), extent), words.forms[first:end]
        if noun is None or (len(parts) > 1 and not self._can_open(words, first, end)):
            return None
        return _Marker(noun, " ".join(map(self._markers.name, parts)), first, end - 1)

    def _can_open(self, words: Analysis, first: int, end: int) -> bool:
        """As in "from behind" and "based on", but not "while on" or "at least in"."""
        names = [self._markers.name(form) for form in words.forms[first:end]]
        is_word = self._is_preposition(words, first) or words.tags[first] in _OPENING_TAGS
        return is_word and names[0] != names[1] and "".join(names).isalpha()

    def _is_preposition(self, words: Analysis, word: int) -> bool:
        form = words.forms[word]
        is_tagged = self._trusts_tags and words.tags[word] == "ADP" and form[0].isalpha()
        is_known = is_tagged or self._markers.name(form) in self._markers.single
        return is_known and not self._markers.opens_idiom(words, word)


def _noun_after(words: Analysis, marker: range, extent: range) -> int | None:
    """The noun that the parser gave the marker or, failing that, an unclaimed one that follows."""
    for word in reversed(marker):
        noun = words.heads[word]
        if noun >= marker.stop and words.relations[word] in _MARKING and _has_noun(words, word):
            return noun
    if (noun := marker.stop) == extent.stop:
        return None
    while words.relations[noun] in _BEFORE_NOUN and words.heads[noun] > noun:
        noun = words.heads[noun]
    relation = words.relations[noun]
    return noun if base(relation) in ("obl", "nmod") and relation not in _BEFORE_NOUN else None


def _has_noun(words: Analysis, word: int) -> bool:
    """Tags and relations are predicted apart, so either can vouch for the phrase."""
    noun = words.heads[word]
    if words.relations[word] == "case":
        return words.tags[noun] not in ("VERB", "AUX") or base(words.relations[noun]) in ARGUMENTS
    return words.tags[noun] in NOMINAL


def _continues(words: Analysis, first: int, word: int) -> bool:
    if words.relations[word] == "fixed":
        return first <= words.heads[word] < word
    return words.relations[word] == "case" and words.heads[word] == words.heads[first]


def _stands_alone(words: Analysis, word: int, extent: range) -> bool:
    """In "dio las gracias a Juan" and "the rent is due to the owner" the word is no marker."""
    dependents = (w for w in range(extent.start, word) if words.heads[w] == word)
    return words.relations[word] in _OWN_RIGHT or any(
        base(words.relations[w]) in ("det", "cop", "aux", "nsubj") for w in dependents
    )
