"""One HTTP exchange, bounded in time and in size."""

import json
import logging
import ssl
import time
import zlib
from contextlib import suppress
from contextvars import ContextVar
from email.utils import mktime_tz, parsedate_tz
from functools import cache
from typing import Any, NamedTuple

import httpx

from ppattach.errors import PpattachError
from ppattach.evidence.services.replies import CHECK_URL, Failure, quoted, temporary

LARGEST_REPLY = 2_000_000  # bytes; a full batch of counts takes about 20,000
_TEMPORARY_STATUSES = (408, 429, 500, 502, 503, 504)

# These libraries log status lines and headers, where a server may echo the credentials.
_sending_credentials = ContextVar("sending_credentials", default=False)
for _name in ("httpx", "httpcore.http11"):
    logging.getLogger(_name).addFilter(lambda _: not _sending_credentials.get())


class Reply(NamedTuple):
    status: int
    body: Any  # None unless it is JSON


def open_client(headers: dict[str, str], timeout: float, ca_file: str) -> httpx.Client:
    try:
        return httpx.Client(
            # Only what `_unpacked` can keep within the bound on memory.
            headers={"Accept-Encoding": "gzip", **headers},
            timeout=timeout,
            verify=tls_context(ca_file),
            follow_redirects=False,
        )
    except (ImportError, OSError, ValueError, httpx.InvalidURL):
        pass  # its message may repeat a proxy's password
    raise PpattachError(
        "the proxy or certificate settings cannot be used; "
        "check HTTP_PROXY, HTTPS_PROXY, ALL_PROXY and SSL_CERT_FILE"
    )


@cache
def tls_context(ca_file: str) -> ssl.SSLContext:
    return ssl.create_default_context(cafile=ca_file) if ca_file else httpx.create_ssl_context()


def exchange(client: httpx.Client, method: str, url: str, **content: Any) -> Reply:
    """Send a request. Failures that mean the same for every service are raised here."""
    token = _sending_credentials.set("Authorization" in client.headers)
    deadline = time.monotonic() + (client.timeout.read or 0)
    try:
        with client.stream(method, url, **content) as response:
            _check_status(response)
            body = _unpacked(_read(response, deadline), response)
            return Reply(response.status_code, _parse(body))
    except httpx.HTTPError as error:
        raise _network_failure(error) from None
    finally:
        _sending_credentials.reset(token)


def _check_status(response: httpx.Response) -> None:
    status = response.status_code
    if 300 <= status < 400:
        raise Failure(f"HTTP {status}, a redirect, which is not followed", "give the final URL")
    if status in _TEMPORARY_STATUSES:
        raise temporary(f"HTTP {status}", _retry_after(response.headers.get("Retry-After", "")))


def _retry_after(header: str) -> float:
    if header.isdecimal():
        return float(header)
    date = parsedate_tz(header)
    try:
        return max(0, mktime_tz(date) - time.time()) if date else 0
    except (OverflowError, ValueError):
        return 0


def _read(response: httpx.Response, deadline: float) -> bytes:
    body = bytearray()
    for chunk in response.iter_raw():
        body += chunk
        _check_size(len(body))
        # httpx times each read by itself, so a trickle would never time out.
        if time.monotonic() > deadline:
            raise httpx.ReadTimeout("the reply came too slowly")
    return bytes(body)


def _unpacked(body: bytes, response: httpx.Response) -> bytes:
    """httpx would unpack a reply to any size."""
    if response.headers.get("Content-Encoding", "").lower() != "gzip":
        return body
    unpacker = zlib.decompressobj(wbits=16 + zlib.MAX_WBITS)
    with suppress(zlib.error):
        body = unpacker.decompress(body, LARGEST_REPLY + 1)
        _check_size(len(body))
    if not unpacker.eof:
        raise temporary("the reply's compression is broken")
    return body


def _check_size(size: int) -> None:
    if size > LARGEST_REPLY:
        raise Failure(f"the reply is over {LARGEST_REPLY:,} bytes long", CHECK_URL)


def _parse(body: bytes) -> Any:
    try:
        return json.loads(body)
    except (ValueError, RecursionError):
        return None


def _network_failure(error: httpx.HTTPError) -> Failure:
    if isinstance(error, httpx.TimeoutException):
        return Failure("timed out", "run again later, or raise PPATTACH_TIMEOUT", retry=True)
    if not isinstance(error, httpx.ConnectError):
        # Only the kind: the message of a protocol error quotes what the server sent.
        return temporary(f"the connection broke ({type(error).__name__})")
    if "CERTIFICATE_VERIFY_FAILED" in str(error):
        return Failure(
            "the server's certificate is not trusted",
            "check the URL, or name its authority in SSL_CERT_FILE "
            "(for OpenSearch, PPATTACH_OPENSEARCH_CA_FILE)",
        )
    return Failure(f"cannot connect{quoted(error)}", "check the URL and the network", retry=True)
