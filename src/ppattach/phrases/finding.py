"""From a parse to its phrases, each with the words that it may belong to."""

from ppattach.packs.profile import Profile
from ppattach.phrases.cases import Cases
from ppattach.phrases.order import REACH, WordOrder
from ppattach.phrases.prepositions import Prepositions
from ppattach.records.parse import ROOT, Parse
from ppattach.records.phrases import Marked, Phrase, Phrases
from ppattach.trees.walking import is_below

FLOOR = 1e-4  # for a candidate that the parser all but rules out
_LIKELY = 0.004
_FUNCTION_WORDS = frozenset({"PUNCT", "CCONJ", "SCONJ", "ADP", "PART"})


def word_order(profile: Profile) -> WordOrder:
    # Only the built-in profiles are known to list every preposition.
    return Cases() if profile.head_final else Prepositions(profile, not profile.is_built_in)


def find_phrases(parse: Parse, order: WordOrder) -> Phrases:
    """The phrases that have somewhere to attach."""
    found = [
        (sentence, marked)
        for sentence, extent in enumerate(parse.batch.extents)
        for marked in order.marked(parse, extent)
    ]
    anchors = [marked.anchor for _, marked in found]
    rows = zip(parse.options[anchors].tolist(), parse.chances[anchors].tolist(), strict=True)
    in_markers = {
        word
        for _, marked in found
        if marked.marker_first < marked.marker_last
        for word in range(marked.marker_first, marked.marker_last + 1)
    }
    phrases = []
    for (sentence, marked), (heads, chances) in zip(found, rows, strict=True):
        options = dict(zip(heads, chances, strict=True))
        extent = parse.batch.extents[sentence]
        if candidates := _candidates(parse, order, extent, marked, options, in_markers):
            noun, marker, first, last, leader, _ = marked
            phrases.append(Phrase(sentence, noun, marker, first, last, leader, candidates))
    return Phrases(parse, phrases)


def _candidates(
    parse: Parse,
    order: WordOrder,
    extent: range,
    marked: Marked,
    options: dict[int, float],
    in_markers: set[int],
) -> dict[int, float]:
    """The parser's likely heads and, so that counts can overrule it, the classic rivals.

    A phrase that is surely the root ("From the airport.") gets none.
    """
    first, last = min(marked.marker_first, marked.noun), max(marked.marker_last, marked.noun)

    def can_head(word: int) -> bool:
        is_inside = first <= word <= last or word in in_markers
        return not is_inside and not is_below(word, marked.anchor, parse.heads)

    found = {
        head: chance
        for head, chance in options.items()
        if chance > _LIKELY
        and head != ROOT
        and (chance > 0.3 or parse.tags[head] not in _FUNCTION_WORDS)
        and can_head(head)
    }
    if parse.heads[marked.anchor] == ROOT and sum(found.values()) < 0.15:
        return {}
    before = range(first - 1, max(first - REACH, extent.start - 1), -1)
    after = range(marked.noun + 1, min(marked.noun + REACH, extent.stop))
    for rival in order.rivals(parse, before, after):
        if rival is not None and rival not in found and can_head(rival):
            found[rival] = max(options.get(rival, 0), FLOOR)
    return ranked_shares(found)


def ranked_shares(chances: dict[int, float]) -> dict[int, float]:
    """Scaled to sum to 1, likeliest first."""
    total = sum(chances.values())
    ranked = sorted(chances, key=chances.__getitem__, reverse=True)
    return {head: chances[head] / total for head in ranked}
