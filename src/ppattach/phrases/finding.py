"""Finds the phrases in a tree, whether the network's or a treebank's."""

from collections.abc import Iterator

from ppattach.normalise import fold
from ppattach.packs.profile import Profile
from ppattach.records.sentence import ROOT, Phrase, Sentence

NOMINAL = frozenset({"NOUN", "PROPN", "PRON"})
ARGUMENTS = frozenset({"nsubj", "obj", "iobj", "obl", "nmod"})
BARE = "bare"  # the marker of a noun with no case ending
_NOT_PHRASES = frozenset({"flat", "fixed", "case", "root", "det", "punct", "goeswith"})
_CASE_BEARERS = frozenset({"amod", "det", "nummod", "flat", "compound"})
_MAX_MARKER = 4


def base(relation: str) -> str:
    return relation.partition(":")[0]


def find_phrases(sentence: Sentence, profile: Profile) -> list[Phrase]:
    """In the order of the text. A predicate ("is in the garden") has no head, so is left out."""
    pairs = zip(sentence.heads, sentence.relations, strict=True)
    predicates = {head for head, relation in pairs if relation == "cop"}
    find = _case_phrases if profile.head_final else _prepositional_phrases
    return [phrase for phrase in find(sentence, profile) if phrase.anchor not in predicates]


def _prepositional_phrases(sentence: Sentence, profile: Profile) -> Iterator[Phrase]:
    seen = set()
    for word in [word for word, r in enumerate(sentence.relations) if r in ("case", "mark")]:
        noun = sentence.heads[word]
        if noun > word and noun not in seen and _marks_noun(sentence, word, profile):
            first, last, marker = _marker(sentence, word, profile)
            anchor = _first_conjunct(sentence, noun)
            anchor = anchor if anchor in seen else noun
            if first <= sentence.heads[anchor] <= last:  # "debido" heads "a la lluvia"
                anchor = sentence.heads[anchor]
            seen.add(noun)
            yield Phrase(noun, marker, first, last, anchor)


def _marks_noun(sentence: Sentence, word: int, profile: Profile) -> bool:
    """Tags and relations are predicted apart, so either can vouch for the phrase."""
    noun = sentence.heads[word]
    if sentence.relations[word] == "case":
        return (
            sentence.tags[noun] not in ("VERB", "AUX")
            or base(sentence.relations[noun]) in ARGUMENTS
        )
    return (
        sentence.tags[noun] in NOMINAL
        and preposition(sentence.forms[word], profile) in profile.markers
    )


def _marker(sentence: Sentence, word: int, profile: Profile) -> tuple[int, int, str]:
    """The first and last word of the marker that starts at `word`, and its counted name."""
    heads, noun, words = sentence.heads, sentence.heads[word], [word]
    for later in range(word + 1, min(word + _MAX_MARKER, noun)):
        relation = sentence.relations[later]
        stacked = relation == "case" and heads[later] == noun and later == words[-1] + 1
        if stacked or (relation == "fixed" and heads[later] in words):
            words.append(later)
    if len(words) == 1:
        words = _listed_marker(sentence, word, profile)
    name = " ".join(preposition(sentence.forms[index], profile) for index in words)
    return words[0], words[-1], name


def _listed_marker(sentence: Sentence, word: int, profile: Profile) -> list[int]:
    """The profile's two-word marker that `word` is part of, an adverb allowed in between."""
    pairs = [(word - 1, word), (word, word + 1)]
    pairs += [(word - 2, word)] if word and sentence.tags[word - 1] == "ADV" else []
    pairs += [(word, word + 2)] if sentence.tags[word + 1] == "ADV" else []
    for first, last in pairs:
        if (
            first >= 0
            and last < sentence.heads[word]
            and fold(sentence.forms[first]) in profile.openers
        ):
            name = f"{fold(sentence.forms[first])} {preposition(sentence.forms[last], profile)}"
            # In "dio las gracias a Juan" the first word is an object in its own right.
            if name in profile.multiword_markers and sentence.relations[first] not in (
                "obj",
                "nsubj",
                "root",
            ):
                return [first, last]
    return [word]


def preposition(form: str, profile: Profile) -> str:
    word = fold(form)
    return profile.contractions[word].split()[0] if word in profile.contractions else word


def _case_phrases(sentence: Sentence, profile: Profile) -> Iterator[Phrase]:
    for noun, tag in enumerate(sentence.tags):
        relation = base(sentence.relations[noun])
        if (tag in NOMINAL and relation not in _NOT_PHRASES) or (
            relation in ARGUMENTS and tag not in ("VERB", "AUX", "PUNCT")
        ):
            bearer, marker = case_of(sentence, noun)
            yield Phrase(noun, marker, bearer, bearer, _first_conjunct(sentence, noun))


def case_of(sentence: Sentence, noun: int) -> tuple[int, str]:
    """The word that ends the noun phrase bears its case; a postposition outranks that."""
    bearer, own = noun, {noun}
    for word in range(noun + 1, min(noun + 6, len(sentence))):
        if sentence.heads[word] not in own:
            continue
        own.add(word)
        if sentence.relations[word] == "case":
            return word, fold(sentence.forms[word])
        if sentence.cases[word] and base(sentence.relations[word]) in _CASE_BEARERS:
            bearer = word
    return bearer, sentence.cases[bearer].lower() or BARE


def _first_conjunct(sentence: Sentence, word: int) -> int:
    """In "by X or by Y" both phrases belong to the head of the first."""
    for _ in range(8):
        if sentence.relations[word] != "conj" or sentence.heads[word] == ROOT:
            break
        word = sentence.heads[word]
    return word
