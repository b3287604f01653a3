"""Every method's verdict on one phrase, read from its sentence alone."""

from itertools import islice
from typing import Any

from ppattach.assembly import attachments
from ppattach.errors import PpattachError, ServiceError
from ppattach.io.files import check_text
from ppattach.records.attachment import Attachment
from ppattach.records.batch import Batch
from ppattach.records.phrases import Phrase, Phrases
from ppattach.render.escaping import printable
from ppattach.resolver import Resolver
from ppattach.text.documents import sentence_at
from ppattach.web.examples import examples
from ppattach.web.resolvers import Offer
from ppattach.web.view import confidence


def comparison(offer: Offer, sentence: str, number: int, shown_method: str) -> dict[str, Any]:
    shown = offer.using(shown_method)
    phrases = _phrases(shown, sentence)
    if number >= len(phrases.items):
        raise PpattachError("the sentence has no such phrase; analyse the text again")
    phrase = phrases.items[number]
    # A sentence's phrases are decided together, as they must form a tree. But a service is slow,
    # so it is not asked about the others, except by the method whose counts it has already given.
    fewest = phrases
    if offer.resolver.evidence.remote:
        fewest = Phrases(phrases.parse, [p for p in phrases.items if p.leader == phrase.leader])
    verdicts = []
    for name, method in offer.methods.items():
        try:
            found = _attachment(method, phrases if method is shown else fewest, phrase)
        except ServiceError as error:  # the methods that need no service still have their say
            verdicts.append({"name": name, "error": printable(str(error))})
        else:
            verdicts.append({"name": name, **_verdict(found)})
    parsed = _attachment(offer.methods["structure"], phrases, phrase)
    return {"verdicts": verdicts, "examples": list(examples(offer.resolver, parsed))}


def _phrases(resolver: Resolver, sentence: str) -> Phrases:
    """It is not split again: out of its context, it might be split otherwise."""
    check_text(sentence, "the text")
    pieces = list(islice(sentence_at(sentence, (0, len(sentence)), resolver.reader), 2))
    if len(pieces) != 1:
        raise PpattachError("the text is not one sentence; send one that /api/view has found")
    return resolver.find(Batch(pieces))


def _attachment(method: Resolver, among: Phrases, phrase: Phrase) -> Attachment:
    [found] = attachments(method.decide(among))
    return found[among.items.index(phrase)]


def _verdict(a: Attachment) -> dict[str, Any]:
    return {
        "head": a.head,
        "confidence": confidence(a),
        "method": a.method,
        "reason": a.reason,
        "candidates": [
            {"word": c.head.text, "score": c.score, "note": c.note, "evidence": c.evidence}
            for c in a.candidates
            if c.evidence or c.note
        ],
    }
