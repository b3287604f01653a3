"""Phrases for callers who have the candidates and no sentence."""

from collections.abc import Iterator, Sequence
from itertools import accumulate

import numpy as np

from ppattach.evidence.relations.table import NOUN, PARSED, VERB, RelationCounts
from ppattach.evidence.triples import ANY
from ppattach.packs.profile import Profile
from ppattach.parsing.parser import Parser
from ppattach.phrases.finding import FLOOR, ranked_shares
from ppattach.phrases.markers import preposition
from ppattach.records.batch import Batch
from ppattach.records.choices import Choice, Tagged, checked_heads
from ppattach.records.parse import OPTIONS, ROOT, Parse
from ppattach.records.phrases import Phrase, Phrases
from ppattach.records.sentence import Given, Sentence

# The odds that a head without a tag is a verb, before its counts. Two heads are the classic verb
# and object. In a longer list they are low, as a verb's count is that of all its forms.
_CLASSIC_ODDS, _LIST_ODDS = (100.0, 0.01), 0.25
_UNSEEN = 0.05  # added to each count
_COLUMNS = ("lemmas", "tags", "genders", "numbers", "cases")


class Chooser:
    """Each choice becomes a bare clause, "see cat with hat", in the caller's order."""

    def __init__(self, profile: Profile, parser: Parser, relations: RelationCounts | None) -> None:
        self._profile, self._parser, self._relations = profile, parser, relations
        # A profile lists the definite article last. It is of use only if it suits every noun.
        articles = {words[-1] for words in profile.determiners.values()}
        self._article = articles.pop() if len(articles) == 1 else None

    def phrases(self, choices: Sequence[Choice]) -> Phrases:
        clauses = list(map(self._clause, choices))
        reading = self._parser(Batch(_sentence(list(self._with_articles(c))) for c in clauses))
        places = [word for word, tag in enumerate(reading.tags) if tag != "DET"]
        parse = _unparsed(Batch(map(_sentence, clauses)), reading, places)
        phrases = [self._phrase(parse, n, reading, places) for n in range(len(clauses))]
        return Phrases(parse, phrases)

    def _clause(self, choice: Choice) -> list[Tagged]:
        """The heads, the marker's words and the noun."""
        heads = checked_heads(choice)
        _, marker, noun = choice
        words = [word for word, _ in heads]
        guesses = self._guessed_tags(words) if not all(tag for _, tag in heads) else words
        tagged = [(word, tag or guess) for (word, tag), guess in zip(heads, guesses, strict=True)]
        return [*tagged, *((word, "ADP") for word in marker.split()), (noun, "NOUN")]

    def _guessed_tags(self, words: list[str]) -> list[str]:
        """Verb or noun, by a word's place in the list and by how often it has been each."""
        if self._profile.head_final:
            odds = _CLASSIC_ODDS[:1] * len(words)
        elif len(words) <= len(_CLASSIC_ODDS):
            odds = _CLASSIC_ODDS[: len(words)]
        elif self._relations:
            odds = (_LIST_ODDS,) * len(words)
        else:
            odds = _CLASSIC_ODDS[:1] + _CLASSIC_ODDS[1:] * (len(words) - 1)
        tags = []
        for word, prior, (verbs, nouns) in zip(words, odds, self._counts(words), strict=True):
            is_verb = prior * (verbs + _UNSEEN) > nouns + _UNSEEN
            tags.append("VERB" if is_verb else "PROPN" if word.istitle() else "NOUN")
        return tags

    def _counts(self, words: list[str]) -> list[list[int]]:
        """Of each word as a verb, and as a noun."""
        if self._relations is None:
            return [[0, 0] for _ in words]
        table, lemma = self._relations.table, self._parser.lemma
        lemmas = table.word_ids([lemma(word, tag) for word in words for tag in ("VERB", "NOUN")])
        counts = table.lookup(PARSED, lemmas.reshape(-1, 2), table.link_ids((VERB, NOUN)), ANY)
        return list(counts.tolist())

    def _with_articles(self, clause: list[Tagged]) -> Iterator[Tagged]:
        """A network reads "see the cat with the hat" better."""
        for word, tag in clause:
            if tag == "NOUN" and self._article:
                yield self._article, "DET"
            yield word, tag

    def _phrase(self, parse: Parse, number: int, reading: Parse, places: list[int]) -> Phrase:
        """`places` says where each word of the clauses is in the parser's `reading`."""
        extent = parse.batch.extents[number]
        marker, noun = [word for word in extent if parse.tags[word] == "ADP"], extent[-1]
        name = " ".join(preposition(parse.forms[word], self._profile) for word in marker)
        chances: dict[int, float] = {}
        if not self._profile.head_final:  # there, no such clause could be said
            options = reading.options[places[noun]].tolist()
            chances = dict(zip(options, reading.chances[places[noun]].tolist(), strict=True))
        heads = {w: chances.get(places[w], 0) + FLOOR for w in range(extent.start, marker[0])}
        return Phrase(number, noun, name, marker[0], marker[-1], noun, ranked_shares(heads))


def _sentence(words: list[Tagged]) -> Sentence:
    forms, tags = [form for form, _ in words], [tag for _, tag in words]
    starts = [0, *accumulate(len(form) + 1 for form in forms[:-1])]
    ends = [start + len(form) for start, form in zip(starts, forms, strict=True)]
    return Sentence(" ".join(forms), forms, starts, ends, given=Given({"tags": tags}))


def _unparsed(batch: Batch, reading: Parse, places: list[int]) -> Parse:
    """The clauses with the labels that the parser gave their words, and without its tree."""
    labels = {name: [getattr(reading, name)[word] for word in places] for name in _COLUMNS}
    return Parse(
        batch.forms,
        batch.starts,
        batch.ends,
        **labels,
        heads=[ROOT] * len(batch),
        relations=["dep"] * len(batch),
        batch=batch,
        options=np.full((len(batch), OPTIONS), ROOT),
        chances=np.zeros((len(batch), OPTIONS), np.float32),
        models=reading.models,
    )
