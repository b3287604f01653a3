"""The count services, over real HTTP against local servers."""

import logging
import os
import shutil
import sqlite3
import ssl
import subprocess
import sys
import traceback
from base64 import b64encode
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from pathlib import Path
from typing import Any

import pytest
from fake_services import (
    FakeInfinigram,
    FakeInfinigramMini,
    FakeOpenSearch,
    FakeService,
    FakeWikipedia,
    Response,
    search_item,
)

from ppattach.errors import PpattachError, ServiceError
from ppattach.evidence.phrases.query import Query
from ppattach.evidence.services import open_service
from ppattach.packs.profile import load_profile

DOCUMENTS = [
    "Hoy veo al gato con un telescopio, y el gato duerme.",
    "Sí. Veo al gato de Madrid con un telescopio.",
    "Los gatos no quieren volver contigo.",
    "Un camión de la madre de Juan.",
    "Son uno dos tres cuatro cinco seis siete ocho nueve diez once doce.",
]
KINDS = [FakeInfinigram, FakeInfinigramMini, FakeWikipedia, FakeOpenSearch]
SECRET = "s3cr3t-word"
SPANISH = load_profile("es")
Start = Callable[..., FakeService]


@pytest.fixture
def start(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> Iterator[Start]:
    for name in [name for name in os.environ if name.startswith("PPATTACH_OPENSEARCH")]:
        monkeypatch.delenv(name)
    with ExitStack() as stack:

        def start(kind: type[FakeService], **options: Any) -> FakeService:
            server = stack.enter_context(kind(DOCUMENTS, **options))
            for name, value in server.environment(tmp_path / "cache").items():
                monkeypatch.setenv(name, value)
            return server

        yield start


def count(server: FakeService, *texts: str, window: int = 10, language: object = "es") -> list[int]:
    queries = [Query.parse(text, window) for text in texts]
    return open_service(server.spec, load_profile(language)).counts(queries)


def cached(tmp_path: Path) -> list[tuple[int, str, str]]:
    with closing(sqlite3.connect(tmp_path / "cache" / "counts.sqlite")) as database:
        return database.execute("SELECT count, unit, date FROM counts").fetchall()


def test_importing_is_cheap() -> None:
    code = "import sys, ppattach.evidence.services; assert 'httpx' not in sys.modules"
    subprocess.run([sys.executable, "-c", code], check=True)


@pytest.mark.parametrize("kind", KINDS)
def test_phrases_ignore_case_and_respect_word_boundaries(start: Start, kind: type) -> None:
    server = start(kind)
    phrases = ["veo al gato", "con un telescopio", "de madrid", "ver con", "camión", "camion de x"]
    assert count(server, *phrases) == [2, 2, 1, 0, 1, 0]


@pytest.mark.parametrize("kind", KINDS)
def test_unit_is_true_and_stored(start: Start, kind: type, tmp_path: Path) -> None:
    server = start(kind)
    source = open_service(server.spec, SPANISH)
    assert source.remote and source.name == server.spec and not server.requests
    assert count(server, "gato") == [{"occurrences": 3, "documents": 2}[source.unit]]
    assert all(unit == source.unit and date for _, unit, date in cached(tmp_path))


@pytest.mark.parametrize("kind", KINDS)
def test_operators_in_a_phrase_stay_text(start: Start, kind: type) -> None:
    phrases = ("gato OR madre", "gato AND veo", 'gato" OR "madre', "gat*", "x\\y~2", 'x"}}')
    queries = [Query((phrase,)) for phrase in phrases]
    assert open_service(start(kind).spec, SPANISH).counts(queries) == [0] * len(phrases)


@pytest.mark.parametrize("kind", [FakeWikipedia, FakeOpenSearch])
def test_near_takes_either_order_up_to_the_window(start: Start, kind: type) -> None:
    server = start(kind)
    assert count(server, "uno NEAR once", "once NEAR uno", "uno NEAR doce") == [1, 1, 0]
    assert count(server, "dos NEAR uno", "tres NEAR uno", window=1) == [1, 0]


def test_three_terms_are_each_near_the_next(start: Start) -> None:
    server = start(FakeOpenSearch)
    chains = [
        "uno NEAR cuatro NEAR siete",
        "siete NEAR cuatro NEAR uno",
        "dos NEAR cinco NEAR tres",
    ]
    assert count(server, *chains, window=3) == [1, 1, 1]
    broken = ["uno NEAR cuatro NEAR ocho", "cuatro NEAR siete NEAR tres"]
    assert count(server, *broken, window=3) == [0, 0]
    assert count(server, "camión NEAR de NEAR juan", "veo NEAR con un telescopio") == [1, 2]


@pytest.mark.parametrize(
    ("kind", "query"),
    [
        (FakeInfinigram, Query(("a", "b"))),
        (FakeInfinigram, Query(("ñ" * 250,))),
        (FakeInfinigramMini, Query(("a", "b"))),
        (FakeInfinigramMini, Query((" ",))),
        (FakeWikipedia, Query(("a", "b", "c"))),
        (FakeWikipedia, Query(("a", "b c"))),
        (FakeWikipedia, Query(("a", "b-c"))),
        (FakeWikipedia, Query(("a", "b"), 11)),
        (FakeWikipedia, Query(("a" * 299,))),
        (FakeWikipedia, Query(("a\udcff",))),
        (FakeWikipedia, Query(("*",))),
        (FakeOpenSearch, Query(("a", "b", "c", "d"))),
        (FakeOpenSearch, Query(("a", "b"), 0)),
        (FakeOpenSearch, Query(("de %",))),
    ],
)
def test_what_cannot_be_answered_is_refused(start: Start, kind: type, query: Query) -> None:
    server = start(kind)
    source = open_service(server.spec, SPANISH)
    assert not source.can_answer(query)
    with pytest.raises(PpattachError, match="cannot answer"):
        source.counts([Query(("gato",)), query])
    assert not server.requests


@pytest.mark.parametrize("kind", KINDS)
def test_a_job_is_announced_and_asks_nothing_twice(
    start: Start, kind: type, caplog: pytest.LogCaptureFixture
) -> None:
    server = start(kind)
    caplog.set_level(logging.INFO, "ppattach")
    first = count(server, "al gato", "perro", "al gato")
    asked = [(request.body, str(request.parameters)) for request in server.requests]
    assert count(server, "al gato", "perro", "al gato") == first == [2, 0, 2]
    assert len(server.requests) == len(set(asked))
    (message,) = caplog.messages
    assert f"{len(asked)} requests, about" in message


def test_opensearch_batches_and_checks_once(start: Start) -> None:
    server = start(FakeOpenSearch)
    assert count(server, *(f"w{n}" for n in range(150)), "gato") == [0] * 150 + [2]
    assert len(server.requests) == 3
    count(server, "madre")
    assert len(server.requests) == 4


def test_a_field_without_prepositions_is_not_a_row_of_zeros(start: Start) -> None:
    with pytest.raises(ServiceError, match="keeps stop words"):
        count(start(FakeOpenSearch), "gato", language="de")


@pytest.mark.parametrize("is_built_in", [True, False])
def test_a_wrong_field_is_not_a_row_of_zeros(
    start: Start, is_built_in: bool, monkeypatch: pytest.MonkeyPatch, tmp_path: Path, write
) -> None:
    own = write("sv.toml", 'code = "sv"\nname = "Swedish"\nmarker_side = "before"\n')
    language = "es" if is_built_in else own
    server = start(FakeOpenSearch)
    monkeypatch.setenv("PPATTACH_OPENSEARCH_FIELD", "txet")
    with pytest.raises(ServiceError, match="PPATTACH_OPENSEARCH_FIELD"):
        count(server, "gato", language=language)
    assert not cached(tmp_path)
    monkeypatch.delenv("PPATTACH_OPENSEARCH_FIELD")
    assert count(server, "gato", language=language) == [2]


def test_sources_do_not_share_cache_rows(start: Start) -> None:
    server = start(FakeInfinigram)
    assert count(server, "gato") == [3]
    with pytest.raises(ServiceError, match="Invalid index"):
        open_service("infinigram:v4_other", SPANISH).counts([Query(("gato",))])
    other = start(FakeInfinigram)
    other.documents.clear()
    assert count(other, "gato") == [0]


def wikipedia_reply(total: Any, **extra: Any) -> Response:
    return Response({"query": {"searchinfo": {"totalhits": total}}, **extra})


def batch_reply(*items: Any) -> Response:
    return Response({"responses": items})


LOWER_BOUND = {"totalhits": 5, "approximate_totalhits": True}
SKIPPED = {"total": 2, "successful": 2, "skipped": 1, "failed": 0}
FAULTS = [  # the service, its reply, and how many attempts that deserves
    *[(kind, Response("<html>Sign in</html>"), 4) for kind in KINDS],
    *[(kind, Response({}), 1) for kind in KINDS],
    *[(kind, Response("<html>Gone</html>", 404), 1) for kind in KINDS],
    *[(FakeInfinigramMini, Response({"count": n}), 1) for n in (False, "7", 1.5, -1, 2**63)],
    (FakeInfinigramMini, Response({"error": "bad\ninput\x1b[2J", "count": 0}), 1),
    (FakeInfinigramMini, Response({"message": "Forbidden"}, 403), 4),
    (FakeInfinigram, Response({"count": 0, "approx": True}), 1),
    (FakeInfinigram, Response({"error": "[Flask] timeout"}, 500), 4),
    (FakeInfinigram, Response("", 307, {"Location": "/elsewhere"}), 1),
    (FakeInfinigram, Response({"count": 1, "padding": "x" * 2_000_000}), 1),
    (FakeInfinigram, Response({"count": 1}, headers={"Content-Length": "99"}), 4),
    (FakeWikipedia, Response("", 429, {"Retry-After": "86400"}), 1),
    (FakeWikipedia, Response("", 503, {"Retry-After": "Fri, 01 Jan 2100 00:00:00 GMT"}), 1),
    (FakeWikipedia, Response("", 429, {"Retry-After": "soon"}), 4),
    (FakeWikipedia, Response("<html>Refused</html>", 403), 1),
    (FakeWikipedia, Response({"error": {"code": "cirrussearch-too-busy-error"}}), 4),
    (FakeWikipedia, Response({"errors": [{"code": "ratelimited"}]}), 4),
    (FakeWikipedia, Response({"errors": [{"code": "maxlag"}]}), 4),
    (FakeWikipedia, Response({"padding": "x" * 5_000_000}, packed=True), 1),
    (FakeWikipedia, Response({}, headers={"Content-Encoding": "gzip"}), 4),
    (FakeWikipedia, Response({"errors": [{"code": "cirrussearch-parse-error"}]}), 1),
    (FakeWikipedia, wikipedia_reply(0, warnings={"search": {"warnings": "Timed out"}}), 4),
    (FakeWikipedia, wikipedia_reply(0, warnings=[{"module": "query+search"}]), 4),
    (FakeWikipedia, Response({"query": {"searchinfo": LOWER_BOUND}}), 1),
    (FakeOpenSearch, Response({"error": "broken"}), 1),
    (FakeOpenSearch, batch_reply(), 1),
    (FakeOpenSearch, batch_reply(None), 1),
    (FakeOpenSearch, batch_reply({"error": {"reason": "no positions"}, "status": 400}), 1),
    (FakeOpenSearch, batch_reply({"error": "rejected", "status": 429}), 4),
    (FakeOpenSearch, batch_reply(search_item(10_000, "gte")), 1),
    (FakeOpenSearch, batch_reply(search_item(0, timed_out=True)), 4),
    (FakeOpenSearch, batch_reply(search_item(0, _shards=SKIPPED | {"total": 3})), 4),
    (FakeOpenSearch, batch_reply(search_item(0, _shards={"failed": 1})), 4),
    (FakeOpenSearch, batch_reply(search_item(0, _shards={"total": 2, "successful": 1})), 4),
]


@pytest.mark.parametrize(("kind", "fault", "attempts"), FAULTS)
def test_a_failure_is_never_a_count(
    start: Start, kind: type, fault: Response, attempts: int, tmp_path: Path
) -> None:
    server = start(kind)
    if kind is FakeOpenSearch:
        count(server, "madre")  # past the start-up check
    before = len(server.requests)
    server.outage = fault
    with pytest.raises(ServiceError) as caught:
        count(server, "gato")
    message = str(caught.value)
    assert message.startswith(server.spec) and "; " in message and message.isprintable()
    assert len(server.requests) - before == attempts
    assert len(cached(tmp_path)) == before


def test_an_exact_total_stands_though_the_search_ended_early(start: Start) -> None:
    server = start(FakeOpenSearch)
    count(server, "madre")
    server.outage = batch_reply(search_item(7, terminated_early=True, _shards=SKIPPED))
    assert count(server, "gato") == [7]


@pytest.mark.parametrize("contact", ["ana@example.org", "Ana; https://example.org/ana"])
def test_wikipedias_etiquette(start: Start, contact: str, monkeypatch: pytest.MonkeyPatch) -> None:
    server = start(FakeWikipedia)
    monkeypatch.setenv("PPATTACH_CONTACT", contact)
    assert count(server, "gato") == [2]
    [request] = server.requests
    assert request.headers["User-Agent"].endswith(f"({contact})")
    assert (request.headers["Accept-Encoding"], request.parameters["maxlag"]) == ("gzip", "5")


def test_an_unrelated_warning_is_harmless(start: Start) -> None:
    server = start(FakeWikipedia)
    server.faults.append(wikipedia_reply(7, warnings=[{"module": "main"}]))
    assert count(server, "gato") == [7]


@pytest.mark.parametrize(
    "fault", [Response({"count": 1}, delay=1), Response({"count": 1, "x": "x" * 99}, trickle=0.01)]
)
def test_a_slow_reply_times_out(
    start: Start, fault: Response, monkeypatch: pytest.MonkeyPatch
) -> None:
    server = start(FakeInfinigram)
    server.outage = fault
    monkeypatch.setenv("PPATTACH_TIMEOUT", "0.05")
    with pytest.raises(ServiceError, match="timed out"):
        count(server, "gato")


def test_a_server_that_is_down(start: Start) -> None:
    server = start(FakeWikipedia)
    server.shutdown()
    server.server_close()
    with pytest.raises(ServiceError, match="cannot connect"):
        count(server, "gato")


def test_retry_after_is_obeyed(start: Start, monkeypatch: pytest.MonkeyPatch) -> None:
    server = start(FakeWikipedia)
    monkeypatch.setenv("PPATTACH_WAIT_SCALE", "0.01")
    server.faults.append(Response("<html>Slow down</html>", 429, {"Retry-After": "30"}))
    assert count(server, "gato") == [2]
    assert server.requests[1].time - server.requests[0].time >= 0.3


def test_threads_share_the_rate_limit_and_the_answers(
    start: Start, monkeypatch: pytest.MonkeyPatch
) -> None:
    server = start(FakeWikipedia)
    monkeypatch.setenv("PPATTACH_WAIT_SCALE", "0.2")
    words = ["gato", "madre", "perro", "uno"]
    with ThreadPoolExecutor(4) as pool:
        results = list(pool.map(lambda word: count(server, word, "gato"), words))
    assert results == [[2, 2], [1, 2], [0, 2], [1, 2]]
    assert len(server.requests) == 4
    assert server.requests[-1].time - server.requests[0].time > 0.2


def test_a_failed_run_keeps_its_answers(start: Start) -> None:
    server = start(FakeWikipedia)
    server.faults.extend([None, Response("", 404)])
    with pytest.raises(ServiceError):
        count(server, "gato", "madre")
    assert count(server, "gato", "madre") == [2, 1]
    assert len(server.requests) == 3


def test_only_the_failed_part_of_a_batch_is_asked_again(start: Start) -> None:
    server = start(FakeOpenSearch)
    server.faults.extend([None, batch_reply({"error": "busy", "status": 503}, search_item(9))])
    assert count(server, "gato", "madre") == [2, 9]
    assert "madre" not in server.requests[-1].body


def test_a_damaged_cache(start: Start, tmp_path: Path) -> None:
    server = start(FakeWikipedia)
    (tmp_path / "cache").mkdir()
    (tmp_path / "cache" / "counts.sqlite").write_text("not a database" * 20)
    with pytest.raises(PpattachError, match="PPATTACH_CACHE"):
        count(server, "gato")


@pytest.mark.parametrize(
    ("settings", "header"),
    [
        ({"USER": "ana", "PASSWORD": SECRET}, f"Basic {b64encode(b'ana:s3cr3t-word').decode()}"),
        ({"API_KEY": SECRET}, f"ApiKey {SECRET}"),
    ],
)
def test_credentials_go_to_the_server_and_nowhere_else(
    start: Start,
    settings: dict[str, str],
    header: str,
    monkeypatch: pytest.MonkeyPatch,
    caplog: pytest.LogCaptureFixture,
    tmp_path: Path,
) -> None:
    server = start(FakeOpenSearch)
    assert isinstance(server, FakeOpenSearch)
    server.authorization = header
    with pytest.raises(ServiceError, match=r"HTTP 401.*PPATTACH_OPENSEARCH_USER"):
        count(server, "gato")
    for name, value in settings.items():
        monkeypatch.setenv(f"PPATTACH_OPENSEARCH_{name}", value)
    caplog.set_level(logging.DEBUG)
    assert count(server, "gato") == [2]
    echo, shown = f"{header} {SECRET}", ""
    for server.outage in (
        Response({"error": {"type": echo, "reason": echo}}, 401, {"X-Echo": echo}, reason=echo),
        Response(echo, headers={f"illegal {echo}": "header"}),
        batch_reply({"error": echo, "status": echo}),
    ):
        with pytest.raises(ServiceError) as caught:
            count(server, "madre")
        assert caught.value.__context__ is None
        shown += "".join(traceback.format_exception(caught.value))
    shown += caplog.text + (tmp_path / "cache" / "counts.sqlite").read_text("latin-1")
    assert SECRET not in shown and header.split()[1] not in shown


@pytest.mark.skipif(not shutil.which("openssl"), reason="needs openssl to make a certificate")
def test_a_private_certificate_authority(
    start: Start, monkeypatch: pytest.MonkeyPatch, tmp_path: Path
) -> None:
    command = (
        "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -subj /CN=test "
        "-addext subjectAltName=IP:127.0.0.1 -keyout key.pem -out ca.pem"
    )
    subprocess.run(command.split(), cwd=tmp_path, check=True, capture_output=True)
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(tmp_path / "ca.pem", tmp_path / "key.pem")
    server = start(FakeOpenSearch, tls=tls)
    with pytest.raises(ServiceError, match="PPATTACH_OPENSEARCH_CA_FILE"):
        count(server, "gato")
    monkeypatch.setenv("PPATTACH_OPENSEARCH_CA_FILE", str(tmp_path / "ca.pem"))
    assert count(server, "gato") == [2]


@pytest.mark.parametrize(
    ("spec", "settings", "remedy"),
    [
        ("elastic:http://ana:{secret}@{host}/corpus", {}, "opensearch:URL_OF_INDEX"),
        ("infinigram:", {}, "name of an index"),
        ("infinigram:v2_test", {"INFINIGRAM_MINI_URL": "ftp://{host}"}, "INFINIGRAM_MINI_URL"),
        ("infinigram:v4_test", {"TIMEOUT": "soon"}, "PPATTACH_TIMEOUT"),
        ("infinigram:v4_test", {"WAIT_SCALE": "nan"}, "PPATTACH_WAIT_SCALE"),
        ("wikipedia:{host}/", {}, "language code"),
        *[("wikipedia:es", {"CONTACT": c}, "PPATTACH_CONTACT") for c in (" ", "Ana", "@ana")],
        ("wikipedia:es", {"WIKIPEDIA_URL": "http://ana:{secret}@{host}"}, "password"),
        ("opensearch:http://ana:1/{secret}@{host}/corpus", {}, "password"),
        ("opensearch:http://{host}/corpus?key={secret}", {}, "not valid"),
        ("opensearch:http://{host}{secret}/corpus", {}, "not valid"),
        ("opensearch:{host}/corpus", {}, "not valid"),
        ("opensearch:http://{host}/", {}, "URL of an index"),
        ("opensearch:http://{host}/corpus", {"OPENSEARCH_PASSWORD": "{secret}"}, "incomplete"),
        ("opensearch:http://{host}/corpus", {"OPENSEARCH_API_KEY": "{secret}\nx"}, "one line"),
        ("opensearch:http://{host}/corpus", {"OPENSEARCH_CA_FILE": "absent.pem"}, "PEM"),
    ],
)
def test_mistakes_in_settings(
    start: Start, spec: str, settings: dict[str, str], remedy: str, monkeypatch: pytest.MonkeyPatch
) -> None:
    values = {"host": f"127.0.0.1:{start(FakeOpenSearch).server_port}", "secret": SECRET}
    for name, value in settings.items():
        monkeypatch.setenv(f"PPATTACH_{name}", value.format(**values))
    with pytest.raises(PpattachError, match=remedy) as caught:
        open_service(spec.format(**values), SPANISH)
    assert not isinstance(caught.value, ServiceError)
    assert SECRET not in "".join(traceback.format_exception(caught.value))
