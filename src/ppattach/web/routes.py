"""What each address of the API does."""

from typing import Any

from fastapi import HTTPException, Response
from fastapi.concurrency import run_in_threadpool

from ppattach.packs.model import FAST
from ppattach.records.attachment import as_json
from ppattach.render.jsonl import json_lines
from ppattach.render.tsv import TSV_HEADER, tsv_lines
from ppattach.resolver import Resolver
from ppattach.web.bodies import Job, Selection, Text
from ppattach.web.comparison import comparison
from ppattach.web.guard import MAX_TEXT, TOO_LONG
from ppattach.web.resolvers import Offer, Offers
from ppattach.web.view import view

_SHORT = 1000  # characters that a fast pack reads in a few milliseconds


class Routes:
    """A plain method runs in a thread, so that a long request does not hold up the others."""

    def __init__(self, offers: Offers) -> None:
        self._offers = offers

    def languages(self) -> list[dict[str, Any]]:
        """The languages on offer, each with its models, its methods and some example sentences."""
        defaults = {code: next(iter(models.values())) for code, models in self._offers.items()}
        return [
            {
                "code": code,
                "name": offer.resolver.profile.name,
                "models": list(self._offers[code]),
                "methods": list(offer.methods),
                "examples": offer.resolver.profile.examples,
            }
            for code, offer in defaults.items()
        ]

    async def attach(self, request: Job) -> Response:
        """The command line's records: one for each phrase."""
        offer = self._offer(request)
        evidence = offer.resolver.evidence
        # Handing a sentence to a thread would cost half as much as reading it.
        if offer.model == FAST and len(request.text) <= _SHORT and not evidence.named_phrases:
            return _records(offer.using(request.method), request)
        return await run_in_threadpool(lambda: _records(offer.using(request.method), request))

    def view(self, request: Text) -> Response:
        return _json(view(self._offer(request).using(request.method), request.text))

    def compare(self, request: Selection) -> Response:
        offer = self._offer(request)
        return _json(comparison(offer, request.text, request.phrase, request.method))

    def _offer(self, request: Text) -> Offer:
        if len(request.text) > MAX_TEXT:
            raise HTTPException(413, TOO_LONG)
        if request.lang not in self._offers:
            raise HTTPException(422, f"unknown language; use {', '.join(self._offers)}")
        models = self._offers[request.lang]
        if request.model is not None and request.model not in models:
            raise HTTPException(
                422,
                f"that model is not on offer; use {' or '.join(models)}, "
                "or start the server with another --model",
            )
        return models[request.model or next(iter(models))]


def _records(resolver: Resolver, job: Job) -> Response:
    found = resolver.resolve(resolver.sentences(job.text))
    if job.format == "tsv":
        return Response(TSV_HEADER + tsv_lines(found), media_type="text/tab-separated-values")
    if job.format == "jsonl":
        return Response(json_lines(found), media_type="application/jsonl")
    return _json(list(found))


def _json(content: object) -> Response:
    return Response(as_json(content), media_type="application/json")
