"""Describes a possible head by position and tags.

No feature names a word of the language, so weights fitted on one language serve another.
"""

from collections import Counter
from collections.abc import Iterator

from ppattach.packs.profile import Profile
from ppattach.records.parse import Analysis
from ppattach.records.phrases import Marked
from ppattach.trees.walking import is_below

_HEADS = frozenset({"VERB", "NOUN", "PROPN", "ADJ", "PRON", "NUM", "ADV", "SYM"})
_REACH = 30


def position_features(sentence: Analysis, phrase: Marked, profile: Profile) -> dict[int, list[str]]:
    """Each possible head with its features."""
    start, end = min(phrase.marker_first, phrase.noun), max(phrase.marker_last, phrase.noun)
    sides = {
        "before": range(start - 1, max(start - _REACH, -1), -1),
        "after": range(end + 1, min(end + _REACH, len(sentence))),
    }
    kind = "nounlike" if phrase.marker in profile.noun_markers else "other"
    sense = profile.english.get(phrase.marker, [kind])[0]
    context = (
        kind,
        sense,
        _class(sentence, start - 1),
        _class(sentence, end + 1),
        sentence.tags[phrase.noun],
    )
    features = {}
    for side, words in sides.items():
        between: Counter[str] = Counter()
        for word in words:
            if sentence.tags[word] in _HEADS and not is_below(word, phrase.noun, sentence.heads):
                features[word] = list(_features(sentence, word, side, between, context))
            between[_class(sentence, word)] += 1
    return features


def _class(sentence: Analysis, word: int) -> str:
    if not 0 <= word < len(sentence):
        return "EDGE"
    if sentence.tags[word] == "PUNCT":
        return sentence.forms[word] if sentence.forms[word] in (",", "(", ")") else "PUNCT"
    return "FLAT" if sentence.relations[word] == "flat" else sentence.tags[word]


def _features(
    sentence: Analysis, word: int, side: str, between: Counter[str], context: tuple[str, ...]
) -> Iterator[str]:
    kind, sense, previous, following, noun_tag = context
    head = f"{side} {_class(sentence, word)}"
    verbs, nouns = min(between["VERB"], 2), min(between["NOUN"] + between["PROPN"], 3)
    commas, distance = min(between[","], 3), min(between.total(), 31).bit_length()
    yield f"{head} {kind} distance {distance}"
    yield f"{head} {kind} verbs {verbs} nouns {nouns}"
    yield f"{head} sense {sense} {verbs + nouns == 0}"
    yield f"{head} commas {commas} verbs {verbs} {previous in ('EDGE', ',', 'CCONJ', 'SCONJ')}"
    yield f"{head} previous {previous} {distance == 0}"
    yield f"{head} following {following} {distance == 0}"
    yield f"{head} noun {noun_tag} {kind}"
    yield f"{head} role {sentence.relations[word]} {kind} nouns {nouns}"
    yield f"{head} left {_class(sentence, word - 1)}"
    yield f"{head} right {_class(sentence, word + 1)} {distance == 0}"
    yield f"{head} copula {'AUX' in sentence.tags[max(word - 3, 0) : word]} {kind} verbs {verbs}"
    yield f"{side} brackets {between['('] != between[')']}"
    for tag in ("CCONJ", "SCONJ", "AUX", "PRON", "PUNCT", "ADP"):
        if between[tag]:
            yield f"{head} across {tag}"
