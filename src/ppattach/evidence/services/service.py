"""What the services share: plan a job, ask what the cache lacks, keep each answer."""

import logging
import math
import re
from abc import abstractmethod
from collections.abc import Iterator, Sequence
from typing import Any

import httpx

from ppattach.errors import PpattachError
from ppattach.evidence.caching import cache_folder
from ppattach.evidence.phrases.query import CountSource, Query
from ppattach.evidence.services.cache import Cache
from ppattach.evidence.services.pacing import Pacer
from ppattach.evidence.services.replies import CHECK_URL, Failure, quoted
from ppattach.evidence.services.settings import positive_setting
from ppattach.evidence.services.transport import Reply, exchange, open_client

DEFAULT_TIMEOUT = 40  # seconds; infini-gram gives up by itself after 30
_UNDECODED_BYTE = re.compile("[\ud800-\udfff]")

logger = logging.getLogger("ppattach")


class Service(CountSource):
    """A query becomes questions in the service's own language, whose answers add up."""

    remote = True
    abilities: str  # what it can answer, for the message that refuses the rest
    batch_size = 1  # questions in a request
    interval = 0.5  # seconds from one request to the next
    latency = 0.0  # usual seconds for a request, where that is longer
    ca_file = ""

    def __init__(self, name: str, url: str, index: str, *, field: str = "", public: bool) -> None:
        self.name = name
        self._url = url
        self._headers = {"User-Agent": "ppattach"}
        self._timeout = positive_setting("PPATTACH_TIMEOUT", DEFAULT_TIMEOUT)
        self._cache = Cache(cache_folder() / "counts.sqlite", url, index, field, self.unit)
        scale = positive_setting("PPATTACH_WAIT_SCALE", 1)
        # A public service's limit covers all its indexes, and is not the user's to shorten.
        quota, scale = (type(self).__name__, max(scale, 1)) if public else (url, scale)
        self._pacer = Pacer(name, quota, self.interval, scale)

    @abstractmethod
    def _questions(self, query: Query) -> list[str]: ...

    @abstractmethod
    def _ask(self, client: httpx.Client, questions: list[str]) -> Iterator[tuple[str, int]]:
        """Make one request and yield its good answers; then raise Failure if any is lacking."""

    def can_answer(self, query: Query) -> bool:
        return (
            0 < len(query.terms) <= self.max_terms
            and query.window > 0
            and all(term.strip() and not _UNDECODED_BYTE.search(term) for term in query.terms)
        )

    def counts(self, queries: Sequence[Query]) -> list[int]:
        for query in queries:
            if not self.can_answer(query):
                raise PpattachError(
                    f"{self.name} cannot answer a query{quoted(query)}: it counts "
                    f"{self.abilities}; change the query, or use an index from 'ppattach index'"
                )
        plans = [self._questions(query) for query in queries]
        questions = list(dict.fromkeys(question for plan in plans for question in plan))
        answers = self._cache.find(questions)
        missing = [question for question in questions if question not in answers]
        if missing:
            size = self.batch_size
            self._fetch([missing[start : start + size] for start in range(0, len(missing), size)])
            answers |= self._cache.find(missing)
        if len(answers) < len(questions):
            raise PpattachError(f"{self.name}: the cache was emptied during the run; run again")
        return [sum(answers[question] for question in plan) for plan in plans]

    def _fetch(self, batches: list[list[str]]) -> None:
        seconds = len(batches) * max(self._pacer.interval, self.latency)
        requests = "1 request" if len(batches) == 1 else f"{len(batches):,} requests"
        logger.info("%s: %s, about %s", self.name, requests, _duration(seconds))
        with open_client(self._headers, self._timeout, self.ca_file) as client:
            for batch in batches:
                self._fetch_batch(client, batch)

    def _fetch_batch(self, client: httpx.Client, batch: list[str]) -> None:
        with self._pacer.turn():
            self._pacer.persist(lambda: self._attempt(client, batch))

    def _attempt(self, client: httpx.Client, batch: list[str]) -> None:
        # An earlier attempt, another thread or another process may have got some since.
        known = self._cache.find(batch)
        missing = [question for question in batch if question not in known]
        if not missing:
            return
        answers: dict[str, int] = {}
        try:
            for question, count in self._ask(client, missing):
                answers[question] = count
        finally:
            self._cache.save(answers)

    def _send(self, client: httpx.Client, method: str, path: str = "", **content: Any) -> Reply:
        self._pacer.wait()
        reply = exchange(client, method, self._url + path, **content)
        if reply.status == 200 and not isinstance(reply.body, dict):
            raise Failure("the reply is not a JSON object", CHECK_URL, retry=True)
        return reply


def has_only_words(query: Query) -> bool:
    """A search engine drops a bare symbol, and would count "de %" as "de"."""
    return all(any(map(str.isalnum, word)) for term in query.terms for word in term.split())


def _duration(seconds: float) -> str:
    if seconds < 120:
        return f"{math.ceil(seconds)} s"
    return f"{seconds / 60:.0f} min" if seconds < 7200 else f"{seconds / 3600:.1f} h"
