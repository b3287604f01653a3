"""The spaCy component: `nlp.add_pipe("ppattach")`."""

from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import Any

from spacy.language import Language
from spacy.tokens import Doc

from ppattach.records.attachment import Attachment
from ppattach.records.sentence import Sentence
from ppattach.repair.spacy_tree import repair_doc, token_at
from ppattach.resolver import Resolver, load
from ppattach.streams import batched

# spaCy imports this module for its entry point, so a Doc from a DocBin has the attribute too.
Doc.set_extension("attachments", default=None, force=True)


class Component:
    """Holds only settings, so it can be pickled and saved. The resolver loads on first use."""

    def __init__(self, language: str, repair: bool, settings: dict[str, Any]) -> None:
        self._language, self._repair, self._settings = language, repair, settings

    @cached_property
    def resolver(self) -> Resolver:
        return load(self._language, **self._settings)

    def __reduce__(self) -> tuple[Any, ...]:
        return Component, (self._language, self._repair, self._settings)

    def __call__(self, doc: Doc) -> Doc:
        return next(self.pipe([doc]))

    def pipe(self, docs: Iterable[Doc], *, batch_size: int = 64) -> Iterator[Doc]:
        for batch in batched(docs, lambda _: 1, min(batch_size, 256)):
            found = self.resolver.resolve_groups(list(map(self._sentences, batch)))
            yield from map(self._finish, batch, found)

    def _sentences(self, doc: Doc) -> Iterator[Sentence]:
        """The pipeline's sentences if it has any, read with our own tokeniser."""
        if not doc.has_annotation("SENT_START", require_complete=True) or len(doc) < 2:
            yield from self.resolver.sentences(doc.text)
            return
        for number, span in enumerate(doc.sents):
            sentence = self.resolver.reader.sentence(
                span.text, span.start_char, f"sentence {number}"
            )
            sentence.number = number
            yield sentence

    def _finish(self, doc: Doc, attachments: list[Attachment]) -> Doc:
        if self._repair and doc.has_annotation("DEP"):
            repair_doc(doc, attachments)
        doc._.attachments = [_record(doc, attachment) for attachment in attachments]
        return doc


def _record(doc: Doc, attachment: Attachment) -> dict[str, Any]:
    """Plain data, or the Doc could not be serialised. `token` is the word's place in the Doc."""
    record = attachment.to_dict()
    words = [
        record["marker"],
        record["noun"],
        record["head"],
        *(c["head"] for c in record["candidates"]),
    ]
    for word in filter(None, words):
        word["token"] = token_at(
            doc, attachment.offset + word["start"], attachment.offset + word["end"]
        ).i
    return record


@Language.factory(
    "ppattach",
    assigns=["doc._.attachments"],
    default_config={
        "repair": False,
        "language": None,
        "method": "combined",
        "evidence": [],
        "min_confidence": 0.0,
        "rules": None,
    },
)
def make_component(
    nlp: Language,
    name: str,
    repair: bool,
    language: str | None,
    method: str,
    evidence: list[str] | str,
    min_confidence: float,
    rules: str | None,
) -> Component:
    settings = {
        "method": method,
        "evidence": evidence,
        "min_confidence": min_confidence,
        "rules": rules,
    }
    component = Component(language or nlp.lang or "", repair, settings)
    _ = component.resolver  # a wrong setting fails here, not at the first document
    return component
