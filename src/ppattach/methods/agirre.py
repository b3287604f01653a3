"""Agirre et al.: mono1 and mono2 (their section 3) and cross (section 4)."""

import math
from collections.abc import Sequence

from ppattach.evidence.dictionary import Dictionary
from ppattach.evidence.relations.table import (
    CLASSES,
    COOCCURRING,
    NOUN,
    SINGLE,
    VERB,
    VERB_REACH,
    RelationCounts,
    class_of,
    counted_lemma,
)
from ppattach.methods.association import Association
from ppattach.methods.verdict import Option, Verdict, by_score
from ppattach.packs.profile import Profile
from ppattach.records.counts import Count
from ppattach.records.parse import Parse
from ppattach.records.phrases import Phrase

SHOWN_TRIPLES = 5


def mono(
    parse: Parse,
    phrases: Sequence[Phrase],
    relations: RelationCounts,
    profile: Profile,
    with_noun: bool,
) -> list[Verdict]:
    """mono1 counts (verb, marker); mono2, `with_noun`, counts (verb, marker, noun)."""
    return [_mono(parse, phrase, relations, profile, with_noun) for phrase in phrases]


def _mono(
    parse: Parse, phrase: Phrase, relations: RelationCounts, profile: Profile, with_noun: bool
) -> Verdict:
    table = relations.table
    verbs = [word for word in _candidates(parse, phrase, profile) if parse.tags[word] == "VERB"]
    lemmas = [counted_lemma(parse.lemmas[verb]) for verb in verbs]
    noun = counted_lemma(parse.lemmas[phrase.noun]) if with_noun else ""
    ids = (
        table.word_ids(lemmas),
        table.link_ids([f"{VERB} {phrase.marker}"]),
        table.word_ids([noun]),
    )
    singles, totals = table.lookup(SINGLE, *ids).tolist(), table.lookup(COOCCURRING, *ids).tolist()
    smoothing = 1 / max(relations.variety[with_noun], 1)
    # A marker that the table never counted has no count, which is not a count of zero.
    is_counted = any(f"{kind} {phrase.marker}" in table.links for kind in CLASSES)
    options = []
    for verb, lemma, single, total in zip(verbs, lemmas, singles, totals, strict=True):
        query, kinds = (
            f"{lemma} {phrase.marker} {noun or '*'}",
            {"single-verb": single, "co-occurrence": total},
        )
        evidence = [
            Count(query, n, relations.name, kind, relations.cutoff)
            for kind, n in kinds.items()
            if is_counted
        ]
        options.append(Option(verb, single / total if total else smoothing, evidence=evidence))
    reason = "no candidate verb has an unambiguous example"
    verdict = by_score("mono2" if with_noun else "mono1", options, reason)
    return verdict if any(singles) else verdict.abstaining(reason)


def cross(
    parse: Parse,
    phrases: Sequence[Phrase],
    english: RelationCounts,
    dictionary: Dictionary,
    profile: Profile,
) -> list[Verdict]:
    """Mutual information of the head with (marker, noun), summed over their translations."""
    return [_cross(parse, phrase, english, dictionary, profile) for phrase in phrases]


def _cross(
    parse: Parse, phrase: Phrase, english: RelationCounts, dictionary: Dictionary, profile: Profile
) -> Verdict:
    markers = profile.english.get(phrase.marker, [])
    nouns = dictionary.translations(parse.lemmas[phrase.noun], NOUN)
    options, unknown = [], []
    for rank, word in enumerate(_candidates(parse, phrase, profile)):
        word_class = class_of(parse.tags[word])
        heads = dictionary.translations(parse.lemmas[word], word_class)
        options.append(_information(word, word_class, (heads, markers, nouns), english))
        # Names, adjectives and unlikely heads are simply left out if they have no translation.
        if not heads and parse.tags[word] in ("VERB", "NOUN") and (profile.head_final or rank < 2):
            unknown.append(parse.lemmas[word])
    if not markers:
        reason = f"the profile has no English for the marker '{phrase.marker}'"
    elif not nouns or unknown:
        reason = f"the dictionary lacks '{unknown[0] if nouns else parse.lemmas[phrase.noun]}'"
    else:
        reason = "no English example of any translation"
    verdict = by_score("cross", options, reason, logarithms=True)
    # A head that could not be translated has no count, which is not a count of zero.
    return verdict.abstaining(reason) if unknown and options else verdict


def _information(
    word: int, word_class: str, translations: tuple[list[str], ...], english: RelationCounts
) -> Option:
    """log P(v, n, p) / (P(v) P(n, p)), each count summed over the translations."""
    (heads, markers, nouns), table = translations, english.table
    head_ids, noun_ids = table.word_ids(heads), table.word_ids(nouns)
    links = table.link_ids(f"{word_class} {marker}" for marker in markers)
    every_link = table.link_ids(f"{c} {marker}" for c in CLASSES for marker in markers)
    ids = (head_ids[None], links[None], noun_ids[None], every_link[None])
    found = Association(english, table.link_ids([word_class]), *ids)
    note = " + ".join(f"({', '.join(names) or '?'})" for names in translations)
    if not found.triples.any():
        return Option(word, None, note=note)
    score = math.log(
        float(found.triples.sum())
        * english.size
        / (float(found.totals.sum()) * float(found.phrase_totals.sum()))
    )
    return Option(word, score, evidence=found.commonest("english", SHOWN_TRIPLES)[0], note=note)


def _candidates(parse: Parse, phrase: Phrase, profile: Profile) -> list[int]:
    """In a head-final language, every verb of the sentence."""
    if not profile.head_final:
        return list(phrase.candidates)
    extent = parse.batch.extents[phrase.sentence]
    near = range(
        max(phrase.noun - VERB_REACH, extent.start), min(phrase.noun + VERB_REACH + 1, extent.stop)
    )
    return [word for word in near if parse.tags[word] == "VERB" and word != phrase.noun]
