"""The spaCy component: `nlp.add_pipe("ppattach")`."""

from collections.abc import Callable, Iterable, Iterator
from functools import cached_property
from typing import Any

from spacy.language import Language
from spacy.tokens import Doc

from ppattach.records.attachment import Attachment
from ppattach.records.sentence import Origin, Sentence
from ppattach.repair.spacy_tree import repair_doc, token_at
from ppattach.resolver import Resolver, load
from ppattach.streams import batched
from ppattach.text.documents import sentence_at

ErrorHandler = Callable[[str, Any, list[Doc], Exception], Any]

# spaCy imports this module for its entry point, so a Doc from a DocBin has the attribute too.
Doc.set_extension("attachments", default=None, force=True)


class Component:
    """Holds only settings, so it can be pickled and saved. The resolver loads on first use."""

    def __init__(
        self, name: str, repair: bool, settings: dict[str, Any], error_handler: ErrorHandler
    ) -> None:
        self.name, self._repair, self._settings = name, repair, settings
        self._error_handler = error_handler

    @cached_property
    def resolver(self) -> Resolver:
        return load(**self._settings)

    def __reduce__(self) -> tuple[Any, ...]:
        return Component, (self.name, self._repair, self._settings, self._error_handler)

    def set_error_handler(self, handler: ErrorHandler) -> None:
        self._error_handler = handler

    def get_error_handler(self) -> ErrorHandler:
        return self._error_handler

    def __call__(self, doc: Doc) -> Doc:
        return self._annotated([doc])[0]

    def pipe(self, docs: Iterable[Doc], *, batch_size: int = 64) -> Iterator[Doc]:
        for batch in batched(docs, lambda _: 1, min(batch_size, 256)):
            yield from self._surviving(batch)

    def _surviving(self, docs: list[Doc]) -> list[Doc]:
        """A batch that fails is tried a Doc at a time, so that only the one at fault is lost."""
        try:
            return self._annotated(docs)
        except Exception as error:
            if len(docs) == 1:
                self._error_handler(self.name, self, docs, error)
                return []
        return [kept for doc in docs for kept in self._surviving([doc])]

    def _annotated(self, docs: list[Doc]) -> list[Doc]:
        found = self.resolver.resolve_groups(list(map(self._sentences, docs)))
        for doc, attachments in zip(docs, found, strict=True):
            if self._repair and doc.has_annotation("DEP"):
                repair_doc(doc, attachments)
            doc._.attachments = _records(doc, attachments)
        return docs

    def _sentences(self, doc: Doc) -> Iterator[Sentence]:
        """The pipeline's sentences if it has any, read with our own tokeniser."""
        text = doc.text
        if not doc.has_annotation("SENT_START", require_complete=True) or len(doc) < 2:
            yield from self.resolver.sentences(text)
            return
        for number, span in enumerate(doc.sents):
            pieces = sentence_at(text, (span.start_char, span.end_char), self.resolver.reader)
            yield from (sentence.at(Origin(number)) for sentence in pieces)


def _records(doc: Doc, attachments: list[Attachment]) -> list[dict[str, Any]]:
    """Plain data, or the Doc could not be serialised. `token` is the word's place in the Doc."""
    spans = doc.to_array(["IDX", "LENGTH"]).tolist()
    tokens = {(start, start + length): token for token, (start, length) in enumerate(spans)}
    records = [attachment.to_dict() for attachment in attachments]
    for record in records:
        heads = [candidate["head"] for candidate in record["candidates"]]
        words = (record["marker"], record["noun"], record["head"], *heads, *record["conjuncts"])
        for word in filter(None, words):
            span = record["offset"] + word["start"], record["offset"] + word["end"]
            word["token"] = tokens[span] if span in tokens else token_at(doc, *span).i
    return records


@Language.factory(
    "ppattach",
    assigns=["doc._.attachments"],
    default_config={
        "repair": False,
        "language": None,
        "model": "fast",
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
    model: str = "fast",  # pipelines saved with 0.1.0 do not name one
) -> Component:
    settings = {
        "language": language or nlp.lang or "",
        "model": model,
        "method": method,
        "evidence": evidence,
        "min_confidence": min_confidence,
        "rules": rules,
    }
    component = Component(name, repair, settings, nlp.default_error_handler)
    _ = component.resolver  # a wrong setting fails here, not at the first document
    return component
