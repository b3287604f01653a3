"""OpenSearch and Elasticsearch: the number of documents that match in the user's own index."""

import json
import os
from base64 import b64encode
from collections.abc import Iterator
from typing import Any

import httpx

from ppattach.errors import PpattachError
from ppattach.evidence.phrases.query import Query
from ppattach.evidence.services.intervals import translate
from ppattach.evidence.services.replies import (
    CHECK_URL,
    Failure,
    checked_count,
    dig,
    quoted,
    temporary,
)
from ppattach.evidence.services.service import Service, has_only_words
from ppattach.evidence.services.settings import checked_url, header_setting, setting
from ppattach.evidence.services.transport import tls_context
from ppattach.packs.profile import Profile

_CREDENTIALS = "check PPATTACH_OPENSEARCH_USER and _PASSWORD, or PPATTACH_OPENSEARCH_API_KEY"
_FIELD = (
    "check that PPATTACH_OPENSEARCH_FIELD names a text field in this language "
    "whose analyser keeps stop words"
)
_REMEDIES = {400: _FIELD, 401: _CREDENTIALS, 403: _CREDENTIALS, 404: "check the index's name"}


class OpenSearch(Service):
    unit = "documents"
    max_terms = 3
    abilities = "phrases of words, and up to three of them near each other"
    batch_size = 100
    interval = 0.0
    latency = 1.0

    def __init__(self, target: str, profile: Profile) -> None:
        url = checked_url(target, "the URL after opensearch:")
        if httpx.URL(url).path == "/":
            raise PpattachError("opensearch: needs the URL of an index; add /INDEX to it")
        base, _, self._index = url.rpartition("/")
        self._field = setting("PPATTACH_OPENSEARCH_FIELD", "text")
        super().__init__(f"opensearch:{url}", base, self._index, field=self._field, public=False)
        self._headers |= {"Content-Type": "application/x-ndjson", **_authorization()}
        self.ca_file = _ca_file()
        # A zero for these also exposes an analyser that drops them.
        probes = [translate(Query((w,)), self._field) for w in profile.stop_words]
        # A list of searches, unlike every other question, so that it has a cache row of its own.
        self._check = json.dumps(probes or [{"exists": {"field": self._field}}])

    def can_answer(self, query: Query) -> bool:
        return super().can_answer(query) and has_only_words(query)

    def _questions(self, query: Query) -> list[str]:
        return [json.dumps(translate(query, self._field))]

    def _fetch(self, batches: list[list[str]]) -> None:
        # A wrong field gives zeros, not errors: none may be cached before the check has passed.
        checked = self._cache.find([self._check])
        super()._fetch(batches if checked else [[self._check], *batches])

    def _ask(self, client: httpx.Client, questions: list[str]) -> Iterator[tuple[str, int]]:
        if questions == [self._check]:
            yield self._check, self._run_check(client)
            return
        failures = []
        items = self._search(client, [json.loads(question) for question in questions])
        for question, item in zip(questions, items, strict=True):
            try:
                yield question, self._count(item)
            except Failure as failure:
                failures.append(failure)
        if failures:
            raise min(failures, key=lambda failure: failure.retry)

    def _run_check(self, client: httpx.Client) -> int:
        hits = max(map(self._count, self._search(client, json.loads(self._check))))
        if not hits:
            raise Failure(f"field '{self._field}' lacks even the commonest words", _FIELD)
        return hits

    def _search(self, client: httpx.Client, queries: list[Any]) -> list[Any]:
        searches = ({"size": 0, "track_total_hits": True, "query": query} for query in queries)
        lines = "".join(f"{{}}\n{json.dumps(search)}\n" for search in searches)
        status, body = self._send(client, "POST", f"/{self._index}/_msearch", content=lines)
        if status != 200:
            raise self._refusal(f"HTTP {status}", status, body)
        self._check_error(body)
        items = body.get("responses")
        if not isinstance(items, list) or len(items) != len(queries):
            raise Failure("the reply lacks an answer for each query", CHECK_URL)
        return items

    def _count(self, item: Any) -> int:
        self._check_error(item)
        # `terminated_early` can come with an exact total, as we never send `terminate_after`.
        if dig(item, "timed_out"):
            raise temporary("a search timed out, so its count is too low")
        if _lacks_shards(dig(item, "_shards")):
            raise Failure("some shards did not answer", "check the cluster's health", retry=True)
        count = checked_count(dig(item, "hits", "total", "value"))
        if dig(item, "hits", "total", "relation") != "eq":
            raise Failure("a count is only a lower bound", "let the server track total hits")
        return count

    def _check_error(self, body: Any) -> None:
        if dig(body, "error") is not None:
            raise self._refusal("a search failed", body.get("status"), body)

    def _refusal(self, cause: str, status: object, body: Any) -> Failure:
        # A server could echo credentials in any encoding: rather than search its words for
        # them, repeat none of its words once they have been sent.
        if "Authorization" not in self._headers:
            cause += quoted(dig(body, "error", "reason") or dig(body, "error"))
        if not isinstance(status, int):
            return Failure(cause, "see the server's log")
        if status == 429 or status >= 500:
            return temporary(cause)
        return Failure(cause, _REMEDIES.get(status, CHECK_URL))


def _lacks_shards(shards: Any) -> bool:
    # A shard with no live copy is neither failed nor successful. A skipped one is successful too.
    total, successful, failed = (
        checked_count(dig(shards, key) or 0) for key in ("total", "successful", "failed")
    )
    return failed > 0 or successful < total


def _authorization() -> dict[str, str]:
    user, password = setting("PPATTACH_OPENSEARCH_USER"), setting("PPATTACH_OPENSEARCH_PASSWORD")
    key = header_setting("PPATTACH_OPENSEARCH_API_KEY")
    if bool(user) != bool(password) or (user and key):
        raise PpattachError(
            "the OpenSearch credentials are incomplete or of two kinds; set either both "
            "PPATTACH_OPENSEARCH_USER and _PASSWORD, or PPATTACH_OPENSEARCH_API_KEY"
        )
    if user:
        return {"Authorization": "Basic " + b64encode(os.fsencode(f"{user}:{password}")).decode()}
    return {"Authorization": f"ApiKey {key}"} if key else {}


def _ca_file() -> str:
    path = setting("PPATTACH_OPENSEARCH_CA_FILE")
    try:
        if path:
            tls_context(path)
    except OSError:
        raise PpattachError(
            "PPATTACH_OPENSEARCH_CA_FILE cannot be read; set it to a file of PEM certificates"
        ) from None
    return path
