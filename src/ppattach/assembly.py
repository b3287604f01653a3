"""Turns the verdicts on one sentence into attachments that form a tree together."""

from collections.abc import Sequence

from ppattach.methods.verdict import Verdict
from ppattach.phrases.finding import BARE
from ppattach.records.attachment import Attachment, Candidate, Marker, Span, Word
from ppattach.records.sentence import ROOT, Phrase, Sentence
from ppattach.trees.decoding import extents, is_below

_BRACKETS = {")": "(", "]": "[", "”": "“", "»": "«"}


def assemble(sentence: Sentence, answers: Sequence[tuple[Phrase, Verdict]]) -> list[Attachment]:
    heads, settled = list(sentence.heads), set[int]()
    # A rule, and then the surest decision, has the first claim when two cannot both stand.
    for phrase, verdict in sorted(
        (a for a in answers if a[1].decided), key=lambda a: -a[1].options[0].probability
    ):
        _settle(heads, settled, phrase.noun, verdict)
    firsts, lasts = extents(heads)
    return [
        _attachment(
            sentence,
            phrase,
            verdict,
            _span(sentence, phrase, heads, firsts[phrase.noun], lasts[phrase.noun]),
        )
        for phrase, verdict in answers
    ]


def _settle(heads: list[int], settled: set[int], noun: int, verdict: Verdict) -> None:
    """Put the decision into the tree, or the next best if it would close a cycle of decisions."""
    for rank, option in enumerate(verdict.options):
        if option.probability and _make_room(heads, settled, noun, option.word):
            heads[noun] = option.word
            settled.add(noun)
            if rank:
                verdict.options.insert(0, verdict.options.pop(rank))
                verdict.reason = "the likelier head depends on this phrase"
            return
    verdict.abstain("every head depends on this phrase")


def _make_room(heads: list[int], settled: set[int], noun: int, head: int) -> bool:
    """If the head hangs under the noun, lift it out by an arc that no decision has fixed."""
    if heads[noun] == head or not is_below(head, noun, heads):
        return True
    path = [head]
    while heads[path[-1]] != noun:
        path.append(heads[path[-1]])
    free = [word for word in path if word not in settled]
    if free:
        heads[free[-1]] = heads[noun]
    return bool(free)


def _span(sentence: Sentence, phrase: Phrase, heads: list[int], first: int, last: int) -> Span:
    """The words under the noun, short of its head, without stray punctuation at the ends."""
    core_first, core_last = phrase.first, phrase.last
    head, tags = heads[phrase.noun], sentence.tags
    if phrase.marker_first < phrase.noun:
        first = core_first
    elif head != ROOT and head < core_first:
        first = max(first, head + 1)
    if head > core_last:
        last = min(last, head - 1)
    while (
        first < core_first
        and tags[first] in ("PUNCT", "CCONJ")
        and sentence.forms[first] not in '"“«('
    ):
        first += 1
    while (
        last > core_last
        and tags[last] in ("PUNCT", "CCONJ")
        and not _closes(sentence.forms, first, last)
    ):
        last -= 1
    start, end = sentence.starts[min(first, core_first)], sentence.ends[max(last, core_last)]
    return Span(sentence.text[start:end], start, end)


def _closes(forms: list[str], first: int, last: int) -> bool:
    if forms[last] == '"':
        return forms[first:last].count('"') % 2 == 1
    return forms[last] in _BRACKETS and _BRACKETS[forms[last]] in forms[first:last]


def _attachment(sentence: Sentence, phrase: Phrase, verdict: Verdict, span: Span) -> Attachment:
    candidates = [
        Candidate(word_of(sentence, o.word), o.score, round(o.probability, 6), o.evidence, o.note)
        for o in verdict.options
    ]
    head, confidence = (
        (candidates[0].head, candidates[0].probability) if verdict.decided else (None, None)
    )
    marker, noun = _marker(sentence, phrase), word_of(sentence, phrase.noun)
    return Attachment(
        sentence.number, sentence.offset, sentence.text, verdict.method, marker, noun, span,
        head, confidence, candidates, verdict.reason, sentence.file,
    )  # fmt: skip


def _marker(sentence: Sentence, phrase: Phrase) -> Marker:
    start, end = sentence.starts[phrase.marker_first], sentence.ends[phrase.marker_last]
    case = sentence.cases[phrase.marker_first]
    is_case = phrase.marker_first >= phrase.noun and phrase.marker == (case.lower() or BARE)
    return Marker(case if is_case else sentence.text[start:end], start, end, phrase.marker)


def word_of(sentence: Sentence, word: int) -> Word:
    start, end, lemma, tag = (
        sentence.starts[word],
        sentence.ends[word],
        sentence.lemmas[word],
        sentence.tags[word],
    )
    return Word(sentence.text[start:end], start, end, lemma, tag, word)
