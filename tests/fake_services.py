"""Servers on 127.0.0.1 that count over a few documents as the real services are said to.

with FakeWikipedia(["Veo al gato."]) as server:
    environment = server.environment(cache_folder)  # for monkeypatch or a subprocess
    ...  # use server.spec as the evidence; server.requests records what arrived
"""

import gzip
import json
import re
import ssl
import threading
import time
from collections import deque
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from email.message import Message
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from itertools import product
from pathlib import Path
from typing import Any, Self
from urllib.parse import parse_qsl, urlsplit

Span = tuple[int, int]  # the first word and the one after the last


@dataclass
class Request:
    method: str
    path: str
    parameters: dict[str, str]
    headers: Message
    body: str
    time: float


@dataclass
class Response:
    body: Any = ""  # text goes as it is, anything else as JSON
    status: int = 200
    headers: dict[str, str] = field(default_factory=dict)
    reason: str | None = None
    delay: float = 0  # seconds before the status line
    trickle: float = 0  # seconds before each byte of the body
    packed: bool = False  # with gzip


class _Handler(BaseHTTPRequestHandler):
    server: "FakeService"

    def do_POST(self) -> None:
        url = urlsplit(self.path)
        parameters = dict(parse_qsl(url.query, keep_blank_values=True))
        body = self.rfile.read(int(self.headers.get("Content-Length", 0))).decode()
        request = Request(self.command, url.path, parameters, self.headers, body, time.monotonic())
        response = self.server.respond(request)
        with suppress(OSError):  # the client may have given up
            self._write(response)

    do_GET = do_POST

    def _write(self, response: Response) -> None:
        text = response.body if isinstance(response.body, str) else json.dumps(response.body)
        data, headers = text.encode(), dict(response.headers)
        if response.packed:
            data, headers["Content-Encoding"] = gzip.compress(data), "gzip"
        time.sleep(response.delay)
        self.send_response(response.status, response.reason)
        for name, value in {"Content-Length": str(len(data)), **headers}.items():
            self.send_header(name, value)
        self.end_headers()
        for piece in [bytes([byte]) for byte in data] if response.trickle else [data]:
            time.sleep(response.trickle)
            self.wfile.write(piece)

    def log_message(self, format: str, *args: Any) -> None:
        pass


class FakeService(ThreadingHTTPServer):
    """Each request takes the next of `faults` (None answers properly), and then `outage`."""

    spec: str

    def __init__(self, documents: Iterable[str], tls: ssl.SSLContext | None = None) -> None:
        super().__init__(("127.0.0.1", 0), _Handler)
        if tls:
            self.socket = tls.wrap_socket(self.socket, server_side=True)
        self.url = f"{'https' if tls else 'http'}://127.0.0.1:{self.server_port}"
        self.documents = list(documents)
        self.requests: list[Request] = []
        self.faults: deque[Response | None] = deque()
        self.outage: Response | None = None

    def __enter__(self) -> Self:
        threading.Thread(target=self.serve_forever, args=(0.005,), daemon=True).start()
        return self

    def __exit__(self, *error: object) -> None:
        self.shutdown()
        self.server_close()

    def environment(self, cache: Path) -> dict[str, str]:
        """Every base URL points here, so that no slip in a test can reach a live service."""
        return {
            "PPATTACH_INFINIGRAM_URL": self.url,
            "PPATTACH_INFINIGRAM_MINI_URL": self.url,
            "PPATTACH_WIKIPEDIA_URL": self.url,
            "PPATTACH_CONTACT": "tester@example.org",
            "PPATTACH_CACHE": str(cache),
            "PPATTACH_WAIT_SCALE": "0.001",
            "no_proxy": "*",
        }

    def respond(self, request: Request) -> Response:
        self.requests.append(request)
        fault = self.faults.popleft() if self.faults else self.outage
        return fault or self.answer(request)

    def answer(self, request: Request) -> Response:
        raise NotImplementedError


class FakeInfinigram(FakeService):
    """Whole words and punctuation marks stand in for the subword tokens."""

    spec = "infinigram:v4_test_llama"

    def answer(self, request: Request) -> Response:
        fields = json.loads(request.body)
        if set(fields) != {"index", "query_type", "query"} or fields["query_type"] != "count":
            return Response({"error": "[Flask] Internal server error"}, 500)
        if f"infinigram:{fields['index']}" != self.spec:
            return Response({"error": f"[Flask] Invalid index: {fields['index']}"}, 400)
        return Response(self.count(fields["query"]))

    def count(self, query: str) -> dict[str, Any]:
        if " AND " in query or " OR " in query:
            return {"count": 0, "approx": True}
        pattern = re.compile(rf"(?<![^ ])(?={re.escape(query)}(?!\w))")
        return {"count": sum(len(pattern.findall(d)) for d in self.documents), "approx": False}


class FakeInfinigramMini(FakeInfinigram):
    spec = "infinigram:v2_test"

    def count(self, query: str) -> dict[str, Any]:
        pattern = re.compile(f"(?={re.escape(query)})")
        return {"count": sum(len(pattern.findall(d)) for d in self.documents), "latency": 1.0}


class FakeWikipedia(FakeService):
    spec = "wikipedia:es"
    _CLAUSE = r'"([^"\\*?~]+)"(?:~(\d+))?'

    def answer(self, request: Request) -> Response:
        if (request.method, request.path) != ("GET", "/w/api.php"):
            return Response("<html>Not found</html>", 404)
        if not re.fullmatch(r"\S+/\S+ \(.+\)", request.headers["User-Agent"]):
            return Response("<html>Set a user agent</html>", 403)
        search = request.parameters["srsearch"]
        if len(search) > 300:
            return Response({"errors": [{"code": "cirrussearch-query-too-long"}]})
        if not re.fullmatch(f"{self._CLAUSE}( OR {self._CLAUSE})*", search):
            return Response({"errors": [{"code": "cirrussearch-parse-error"}]})
        clauses = re.findall(self._CLAUSE, search)
        hits = sum(
            any(_sloppy(_words(page), _words(phrase), int(slop or 0)) for phrase, slop in clauses)
            for page in self.documents
        )
        body = {"query": {"searchinfo": {"totalhits": hits}, "search": []}}
        return Response(body, packed="gzip" in request.headers["Accept-Encoding"])


class FakeOpenSearch(FakeService):
    """One index, `corpus`, with one field, `text`, under the standard analyser."""

    authorization: str | None = None  # the header to insist on

    def __init__(self, documents: Iterable[str], tls: ssl.SSLContext | None = None) -> None:
        super().__init__(documents, tls)
        self.spec = f"opensearch:{self.url}/corpus"

    def answer(self, request: Request) -> Response:
        if request.headers["Authorization"] != self.authorization:
            return Response({"error": {"type": "security_exception"}, "status": 401}, 401)
        if request.path != "/corpus/_msearch":
            return Response({"error": {"reason": "no such index"}, "status": 404}, 404)
        if request.headers["Content-Type"] != "application/x-ndjson" or request.body[-1] != "\n":
            return Response({"error": "malformed batch", "status": 400}, 400)
        searches = map(json.loads, request.body.split("\n")[1::2])
        return Response({"responses": [self._search(search) for search in searches]})

    def _search(self, search: dict[str, Any]) -> dict[str, Any]:
        hits = sum(_matches(search["query"], _words(document)) for document in self.documents)
        if hits > 10_000 and search.get("track_total_hits") is not True:
            return search_item(10_000, "gte")
        return search_item(hits)


def search_item(value: Any, relation: str = "eq", **changes: Any) -> dict[str, Any]:
    """One of the answers in an OpenSearch batch."""
    return {
        "timed_out": False,
        "_shards": {"total": 2, "successful": 2, "skipped": 0, "failed": 0},
        "hits": {"total": {"value": value, "relation": relation}},
        **changes,
    }


def _words(text: str) -> list[str]:
    return re.findall(r"\w+", text.lower())


def _sloppy(words: list[str], phrase: list[str], slop: int) -> bool:
    """Lucene's slop: how far the words stray from their places in the phrase."""
    shifts = [[i - n for i, word in enumerate(words) if word == w] for n, w in enumerate(phrase)]
    return any(max(choice) - min(choice) <= slop for choice in product(*shifts))


def _matches(query: dict[str, Any], words: list[str]) -> bool:
    ((kind, body),) = query.items()
    if kind == "exists":
        return bool(body["field"] == "text")
    if "text" not in body:
        return False
    return bool(_spans({"match": body["text"]} if kind == "match_phrase" else body["text"], words))


def _spans(rule: dict[str, Any], words: list[str]) -> set[Span]:
    ((kind, body),) = rule.items()
    if kind == "match":
        phrase = _words(body["query"])
        size = len(phrase)
        return {(i, i + size) for i in range(len(words)) if words[i : i + size] == phrase}
    parts = [_spans(part, words) for part in body["intervals"]]
    spans = set().union(*parts) if kind == "any_of" else _all_of(parts, body["max_gaps"])
    if "filter" in body:
        others = _spans(body["filter"]["overlapping"], words)
        spans = {(a, b) for a, b in spans if any(a < d and c < b for c, d in others)}
    return spans


def _all_of(parts: list[set[Span]], max_gaps: int) -> set[Span]:
    """As in Lucene, a stretch that holds a shorter match is not itself a match."""
    gaps = {}
    for choice in product(*parts):
        start, end = min(a for a, _ in choice), max(b for _, b in choice)
        gaps[start, end] = end - start - sum(b - a for a, b in choice)
    minimal = [(a, b) for a, b in gaps if sum(a <= c and d <= b for c, d in gaps) == 1]
    return {span for span in minimal if gaps[span] <= max_gaps}
