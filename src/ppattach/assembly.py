"""Reads attachments off the decided tree."""

from collections import defaultdict
from functools import cached_property

from ppattach.methods.decisions import Decisions
from ppattach.methods.verdict import Verdict
from ppattach.phrases.order import first_conjunct
from ppattach.records.attachment import Attachment, Candidate, Marker, Span, Word
from ppattach.records.parse import Analysis, Parse
from ppattach.records.phrases import BARE, Phrase
from ppattach.trees.walking import first_words, last_words

_BRACKETS = {")": "(", "]": "[", "”": "“", "»": "«"}
_STRAY = ("PUNCT", "CCONJ")


def attachments(decisions: Decisions) -> list[list[Attachment]]:
    """For each sentence of the batch."""
    found: list[list[Attachment]] = [[] for _ in decisions.parse.batch.sentences]
    if decisions.phrases:
        assembler = _Assembler(decisions)
        for phrase, verdict in zip(decisions.phrases, decisions.verdicts, strict=True):
            found[phrase.sentence].append(assembler.attachment(phrase, verdict))
    return found


def word_of(words: Analysis, word: int, text: str, first: int = 0) -> Word:
    """`first` is the place of the sentence's first word."""
    start, end = words.starts[word], words.ends[word]
    return Word(text[start:end], start, end, words.lemmas[word], words.tags[word], word - first)


class _Assembler:
    def __init__(self, decisions: Decisions) -> None:
        self._parse = decisions.parse
        self._lasts = last_words(self._parse.heads)
        self._conjuncts = _conjuncts(self._parse, {phrase.noun for phrase in decisions.phrases})

    @cached_property
    def _firsts(self) -> list[int]:
        return first_words(self._parse.heads)

    def attachment(self, phrase: Phrase, verdict: Verdict) -> Attachment:
        parse = self._parse
        sentence = parse.batch.sentences[phrase.sentence]
        text, first = sentence.text, parse.batch.extents[phrase.sentence].start
        candidates = [
            Candidate(
                word_of(parse, word, text, first),
                score,
                _rounded(probability),
                _rounded(phrase.candidates.get(word, 0) if before is None else before),
                evidence,
                note,
            )
            for word, score, probability, evidence, note, before in verdict.options
        ]
        best = candidates[0] if verdict.decided else None
        start, end = self._span(phrase)
        return Attachment(
            sentence=sentence.origin.number,
            offset=sentence.offset,
            text=text,
            method=verdict.method,
            marker=_marker(parse, phrase, text),
            noun=word_of(parse, phrase.noun, text, first),
            phrase=Span(text[start:end], start, end),
            head=best.head if best else None,
            confidence=best.probability if best else None,
            candidates=candidates,
            reason=verdict.reason,
            file=sentence.origin.file,
            document=sentence.origin.document,
            relation=parse.relations[phrase.leader] if best else None,
            conjuncts=[
                word_of(parse, w, text, first) for w in self._conjuncts.get(phrase.noun, ())
            ],
            model=parse.models[phrase.sentence],
        )

    def _span(self, phrase: Phrase) -> tuple[int, int]:
        """The words under the noun, short of its head, without stray punctuation at the ends."""
        parse, core_first, core_last = self._parse, phrase.first, phrase.last
        first, last = core_first, self._lasts[phrase.noun]
        head, forms, tags = parse.heads[phrase.noun], parse.forms, parse.tags
        if phrase.marker_first >= phrase.noun:  # or else the phrase starts with its marker
            first = max(self._firsts[phrase.noun], head + 1 if head < core_first else 0)
        if head > core_last:
            last = min(last, head - 1)
        while first < core_first and tags[first] in _STRAY and forms[first] not in '"“«(':
            first += 1
        while last > core_last and tags[last] in _STRAY and not _closes(forms, first, last):
            last -= 1
        return parse.starts[first], parse.ends[max(last, core_last)]


def _rounded(probability: float) -> float:
    """To six places. This is three times as quick as asking `round` for them."""
    return round(probability * 1e6) / 1e6


def _conjuncts(parse: Parse, nouns: set[int]) -> dict[int, list[int]]:
    """For each phrase's noun, the nouns joined to it that are not phrases of their own."""
    found: dict[int, list[int]] = defaultdict(list)
    latest: dict[int, int] = {}  # by the first conjunct, the last one so far that is a phrase
    for word in [word for word, relation in enumerate(parse.relations) if relation == "conj"]:
        first = first_conjunct(parse, word)
        if word in nouns:
            latest[first] = word
        elif parse.tags[word] not in ("VERB", "AUX", *_STRAY):
            found[latest.get(first, first)].append(word)
    return found


def _closes(forms: list[str], first: int, last: int) -> bool:
    if forms[last] == '"':
        return forms[first:last].count('"') % 2 == 1
    return forms[last] in _BRACKETS and _BRACKETS[forms[last]] in forms[first:last]


def _marker(parse: Parse, phrase: Phrase, text: str) -> Marker:
    start, end = parse.starts[phrase.marker_first], parse.ends[phrase.marker_last]
    case = parse.cases[phrase.marker_first]
    is_case = phrase.marker_first >= phrase.noun and phrase.marker == (case.lower() or BARE)
    return Marker(case if is_case else text[start:end], start, end, phrase.marker)
