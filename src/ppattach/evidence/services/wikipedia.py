"""Wikipedia's search: the number of articles with a phrase, or with two words near each other."""

import re
from collections.abc import Iterator
from typing import Any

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
from ppattach.evidence.services.service import Service, has_only_words
from ppattach.evidence.services.settings import checked_url, header_setting, setting
from ppattach.version import VERSION

_LONGEST_SEARCH = 300  # characters
_WIDEST_WINDOW = 10  # any wider would reach from a page's title into its text
_MAX_LAG = 5  # seconds that its replicas may be behind; Wikimedia asks programs to wait if more
_CONTACT = re.compile(r"[\w.+-]@[\w-]+\.[\w-]|https?://[\w-]+\.[\w-]", re.IGNORECASE)
_CODE = re.compile(r"[a-z]{2,12}(-[a-z]{1,12}){0,2}")
_ONE_WORD = re.compile(r"\w+(['.]\w+)*\.?")  # the search splits a word at a hyphen
_OPERATORS = re.compile(r'["\\*?~:]')
_TEMPORARY_CODES = (
    "cirrussearch-too-busy-error",
    "cirrussearch-backend-error",
    "ratelimited",
)
_PARAMETERS = {
    "action": "query",
    "list": "search",
    "srwhat": "text",
    "srnamespace": "0",
    "srinfo": "totalhits",
    "srlimit": "1",
    "srprop": "",
    "format": "json",
    "formatversion": "2",
    "errorformat": "plaintext",
    "maxlag": str(_MAX_LAG),
}


class Wikipedia(Service):
    unit = "documents"
    max_terms = 2
    abilities = (
        f"phrases of words, under {_LONGEST_SEARCH} characters, "
        f"and two single words at most {_WIDEST_WINDOW} apart"
    )

    def __init__(self, code: str) -> None:
        if not _CODE.fullmatch(code):
            raise PpattachError("wikipedia: needs a language code in lower case; try wikipedia:es")
        public_url = f"https://{code}.wikipedia.org/w/api.php"
        url = checked_url(setting("PPATTACH_WIKIPEDIA_URL", public_url), "PPATTACH_WIKIPEDIA_URL")
        if not url.endswith("/api.php"):
            url += "/w/api.php"
        super().__init__(f"wikipedia:{code}", url, code, public=url == public_url)
        self._headers["User-Agent"] = _user_agent()

    def can_answer(self, query: Query) -> bool:
        if not (super().can_answer(query) and has_only_words(query)):
            return False
        if len(_search(query)) > _LONGEST_SEARCH:
            return False
        # Slop is shared by all the words, so it cannot keep a phrase together inside a NEAR.
        single_words = all(_ONE_WORD.fullmatch(_as_text(term)) for term in query.terms)
        return len(query.terms) == 1 or (single_words and query.window <= _WIDEST_WINDOW)

    def _questions(self, query: Query) -> list[str]:
        return [_search(query)]

    def _ask(self, client: httpx.Client, questions: list[str]) -> Iterator[tuple[str, int]]:
        (question,) = questions
        status, body = self._send(client, "GET", params={**_PARAMETERS, "srsearch": question})
        if status == 403:
            raise Failure("HTTP 403", "check that PPATTACH_CONTACT is your own email or URL")
        if status != 200:
            raise Failure(f"HTTP {status}", CHECK_URL)
        _check_errors(body)
        _check_complete(body)
        yield question, checked_count(dig(body, "query", "searchinfo", "totalhits"))


def _user_agent() -> str:
    contact = header_setting("PPATTACH_CONTACT")
    if not _CONTACT.search(contact):
        raise PpattachError(
            "Wikipedia requires a way to reach whoever queries it; "
            "set PPATTACH_CONTACT to your email address, or a URL that starts with https://"
        )
    return f"ppattach/{VERSION} ({contact})"


def _as_text(term: str) -> str:
    return " ".join(_OPERATORS.sub(" ", term).split())


def _search(query: Query) -> str:
    terms = sorted(map(_as_text, query.terms))
    if len(terms) == 1:
        return f'"{terms[0]}"'
    # Slop charges 2 for a swap, so each order is asked for by itself.
    (first, second), between = terms, query.window - 1
    return f'"{first} {second}"~{between} OR "{second} {first}"~{between}'


def _check_errors(body: dict[str, Any]) -> None:
    errors = body.get("errors") or body.get("error")
    if not errors:
        return
    code = dig(errors[0] if isinstance(errors, list) else errors, "code")
    if code == "maxlag":
        raise temporary("its servers are lagging (maxlag)", _MAX_LAG)
    if code in _TEMPORARY_CODES:
        raise temporary(f"the search is overloaded{quoted(code)}")
    raise Failure(f"the search was refused{quoted(code)}", "shorten or simplify the query")


def _check_complete(body: dict[str, Any]) -> None:
    warnings = body.get("warnings")
    if isinstance(warnings, list):
        warned = any(str(dig(warning, "module")).endswith("search") for warning in warnings)
    else:
        warned = dig(warnings, "search") is not None
    if warned:
        raise temporary("the search gave a warning, so its count may be too low")
    if dig(body, "query", "searchinfo", "approximate_totalhits") not in (None, False):
        raise Failure("the count is only a lower bound", "use another source for this query")
