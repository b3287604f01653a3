"""The routes. They run in threads, so a long request does not hold up the others."""

import mimetypes
from collections.abc import Iterator
from itertools import groupby, islice
from pathlib import Path
from typing import Any

from fastapi import FastAPI, HTTPException, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import FileResponse, JSONResponse
from fastapi.staticfiles import StaticFiles
from pydantic import BaseModel, ConfigDict, Field
from starlette.middleware.trustedhost import TrustedHostMiddleware

from ppattach.assembly import attachments
from ppattach.errors import PpattachError, ServiceError
from ppattach.evidence.phrases.query import Query
from ppattach.methods.catalogue import NAMES
from ppattach.normalise import fold
from ppattach.records.attachment import Attachment, as_json
from ppattach.records.batch import Batch
from ppattach.records.phrases import Phrases
from ppattach.render.arcs import arcs_svg
from ppattach.render.escaping import printable
from ppattach.resolver import Resolver
from ppattach.version import VERSION
from ppattach.web.guard import MAX_TEXT, TOO_LONG, Guard
from ppattach.web.resolvers import Offer

STATIC = Path(__file__).parent / "static"
EXAMPLES = 3


class Text(BaseModel):
    model_config = ConfigDict(extra="forbid")

    text: str = Field(description=f"At most {MAX_TEXT:,} characters.")
    lang: str = Field(description="A code from /api/languages.", max_length=20)
    method: str = Field(
        "combined", description=f"One of {', '.join(NAMES)}, or several joined by +.", max_length=80
    )


class Selection(Text):
    phrase: int = Field(description="Which phrase of the text, from 0.", ge=0)


class Routes:
    def __init__(self, offers: dict[str, Offer]) -> None:
        self._offers = offers

    def languages(self) -> list[dict[str, Any]]:
        """The languages on offer, each with its methods and some example sentences."""
        return [
            {
                "code": code,
                "name": o.resolver.profile.name,
                "methods": list(o.methods),
                "examples": o.resolver.profile.examples,
            }
            for code, o in self._offers.items()
        ]

    def attach(self, request: Text) -> Response:
        """The command line's records: one for each phrase."""
        return _json(list(self._resolver(request)(request.text)))

    def view(self, request: Text) -> Response:
        """The same records by sentence, each sentence with its drawing as SVG."""
        found = self._resolver(request)(request.text)
        sentences = (list(group) for _, group in groupby(found, key=lambda a: a.offset))
        return _json(
            [
                {
                    "svg": arcs_svg(group),
                    "attachments": list(map(_brief, group)),
                    "text": group[0].text,
                }
                for group in sentences
            ]
        )

    def compare(self, request: Selection) -> Response:
        """Every method's record for one phrase, and example sentences if an index is loaded."""
        resolver = self._resolver(request)
        phrases, place = _sentence_of(resolver, request.text, request.phrase)
        verdicts = {
            name: attachments(method.decide(phrases))[0][place]
            for name, method in self._offers[request.lang].methods.items()
        }
        return _json(
            {"verdicts": verdicts, "examples": list(_examples(resolver, verdicts["structure"]))}
        )

    def _resolver(self, request: Text) -> Resolver:
        if len(request.text) > MAX_TEXT:
            raise HTTPException(413, TOO_LONG)
        if request.lang not in self._offers:
            raise HTTPException(422, f"unknown language; use {', '.join(self._offers)}")
        offer = self._offers[request.lang]
        return offer.methods.get(request.method) or offer.resolver.using(request.method)


def create_app(offers: dict[str, Offer], local: bool) -> FastAPI:
    # FastAPI's own pages for the docs load their scripts from outside.
    app = FastAPI(title="ppattach", version=VERSION, docs_url=None, redoc_url=None)
    routes = Routes(offers)
    app.get("/api/languages")(routes.languages)
    app.post("/api/attach", response_model=list[Attachment])(routes.attach)
    app.post("/api/view")(routes.view)
    app.post("/api/compare")(routes.compare)
    app.get("/docs", include_in_schema=False)(lambda: FileResponse(STATIC / "docs.html"))
    # The registry of Windows may call these plain text, which a browser then refuses to use.
    mimetypes.add_type("text/javascript", ".js")
    mimetypes.add_type("text/css", ".css")
    app.mount("/", StaticFiles(directory=STATIC, html=True))
    app.add_exception_handler(PpattachError, _refusal)
    app.add_exception_handler(RequestValidationError, _invalid)
    app.add_middleware(Guard)
    if local:  # or another site could read the user's index by pointing its own name here
        app.add_middleware(TrustedHostMiddleware, allowed_hosts=["127.0.0.1", "localhost", "[::1]"])
    return app


def _sentence_of(resolver: Resolver, text: str, number: int) -> tuple[Phrases, int]:
    """The phrases of the sentence that has this one, and its place among them.

    They are decided together, as a phrase's words depend on where the others attach.
    """
    parse, phrases = resolver.find(Batch(resolver.sentences(text)))
    if number >= len(phrases):
        raise HTTPException(404, "the text has no such phrase")
    sentence = phrases[number].sentence
    place = sum(phrase.sentence == sentence for phrase in phrases[:number])
    return resolver.find(Batch([parse.batch.sentences[sentence]])), place


def _brief(attachment: Attachment) -> dict[str, Any]:
    names = ("marker", "noun", "phrase", "head", "confidence", "method", "reason")
    return {name: getattr(attachment, name) for name in names}


def _examples(resolver: Resolver, attachment: Attachment) -> Iterator[dict[str, Any]]:
    marker = [] if resolver.profile.head_final else [attachment.marker.text]
    for source in (source for source in resolver.evidence.named_phrases if source.keeps_text):
        for candidate in attachment.candidates:
            chains = (
                [candidate.head.text, *marker, attachment.noun.text],
                [candidate.head.text, *marker],
            )
            queries = [Query(tuple(map(fold, chain))) for chain in chains if len(chain) > 1]
            found = ((query, source.examples(query, EXAMPLES)) for query in queries)
            yield from islice(
                ({"query": str(q), "source": source.name, "sentences": s} for q, s in found if s), 1
            )


def _json(content: object) -> Response:
    return Response(as_json(content), media_type="application/json")


def _refusal(_: Request, error: Exception) -> Response:
    return JSONResponse(
        {"detail": printable(str(error))}, 502 if isinstance(error, ServiceError) else 422
    )


def _invalid(_: Request, error: Exception) -> Response:
    """FastAPI's own answer repeats the input, which may not even be encodable."""
    assert isinstance(error, RequestValidationError)
    problems = (
        f"{'.'.join(map(str, problem['loc']))}: {problem['msg']}" for problem in error.errors()
    )
    return JSONResponse({"detail": printable("; ".join(problems))}, 422)
