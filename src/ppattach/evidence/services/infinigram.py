"""infini-gram and infini-gram mini: occurrences of exact phrases in web-scale corpora."""

import re
from collections.abc import Iterator

import httpx

from ppattach.errors import PpattachError
from ppattach.evidence.phrases.query import Query
from ppattach.evidence.services.replies import (
    CHECK_URL,
    Failure,
    checked_count,
    dig,
    quoted,
    temporary,
)
from ppattach.evidence.services.service import Service
from ppattach.evidence.services.settings import checked_url, setting

_LONGEST_PHRASE = 499  # bytes: the limit is 500 tokens, and at worst each byte is one
_THROTTLING_PAUSE = 75  # seconds; a block is reported to last about a minute
_ENDINGS = (" ", ".", ",", "\n")


class Infinigram(Service):
    # Its AND and OR sample common words, so neither serves for NEAR or for letter case.
    abilities = f"exact phrases of up to {_LONGEST_PHRASE} bytes"
    public_url = "https://api.infini-gram.io"
    url_setting = "PPATTACH_INFINIGRAM_URL"

    def __init__(self, index: str) -> None:
        if not re.fullmatch(r"[\w.-]+", index, re.ASCII):
            raise PpattachError(
                "infinigram: needs the name of an index; try infinigram:v2_cc-2025-30"
            )
        url = checked_url(setting(self.url_setting, self.public_url), self.url_setting)
        super().__init__(f"infinigram:{index}", url, index, public=url == self.public_url)
        self._index = index

    def can_answer(self, query: Query) -> bool:
        return super().can_answer(query) and len(query.terms[0].encode()) <= _LONGEST_PHRASE

    def _questions(self, query: Query) -> list[str]:
        return _spellings(query.terms[0])

    def _ask(self, client: httpx.Client, questions: list[str]) -> Iterator[tuple[str, int]]:
        (question,) = questions
        request = {"index": self._index, "query_type": "count", "query": question}
        status, body = self._send(client, "POST", json=request)
        if status == 403:
            raise temporary("HTTP 403, which here means too many requests", _THROTTLING_PAUSE)
        if (error := dig(body, "error")) is not None:
            raise Failure(f"the request was refused{quoted(error)}", "check the index's name")
        if status != 200:
            raise Failure(f"HTTP {status}", CHECK_URL)
        if body.get("approx"):
            raise Failure("the count is only an estimate", "use another index")
        yield question, checked_count(body.get("count"))


class InfinigramMini(Infinigram):
    public_url = "https://api.infini-gram-mini.io"
    url_setting = "PPATTACH_INFINIGRAM_MINI_URL"
    latency = 0.7

    def _questions(self, query: Query) -> list[str]:
        # It matches raw bytes: without boundaries "ver con" would find "volver contigo".
        return [f" {text}{ending}" for text in _spellings(query.terms[0]) for ending in _ENDINGS]


def _spellings(phrase: str) -> list[str]:
    """Both services mind case. The head and the noun, which may be names, are at the ends.

    No spelling has a whole word in capitals, so none holds the operators AND and OR.
    """
    words = phrase.lower().split()
    first = [words[0].capitalize(), *words[1:]]
    last = [*words[:-1], words[-1].capitalize()]
    return list(dict.fromkeys(" ".join(spelling) for spelling in (words, first, last)))
