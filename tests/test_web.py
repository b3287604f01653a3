"""The server over real HTTP. Its page is in test_web_page.py."""

import json
import mimetypes
from concurrent.futures import ThreadPoolExecutor
from xml.etree import ElementTree

import httpx
import pytest
from fake_services import FakeOpenSearch, Response
from fastapi.testclient import TestClient
from samples import SPANISH
from serving import ARTICLE, MARKUP, SPANISH_INDEX, serving

from ppattach.packs.large import LargePack
from ppattach.web.app import create_app
from ppattach.web.resolvers import load_resolvers


@pytest.fixture(scope="module")
def client():
    with (
        serving("-e", SPANISH_INDEX) as address,
        httpx.Client(base_url=address, timeout=60, trust_env=False) as client,
    ):
        yield client


def in_process(language, evidence=(), rules=None, model="fast"):
    offers = load_resolvers(language, list(map(str, evidence)), rules, model)
    return TestClient(create_app(offers, local=False))


def ask(client, path, text, lang="en", **fields):
    answer = client.post(f"/api/{path}", json={"text": text, "lang": lang, **fields})
    assert answer.is_success, answer.text
    return answer


def phrases_of(view):
    return [phrase for sentence in view.json()["sentences"] for phrase in sentence["phrases"]]


def verdicts_of(comparison):
    return {verdict["name"]: verdict for verdict in comparison.json()["verdicts"]}


def test_the_api_gives_the_command_lines_records(client, run):
    assert client.base_url.host == "127.0.0.1"
    text, method = f"=1+1 is {MARKUP}", "noun+structure"
    command = ("attach", "-l", "en", "-m", method, "-t", text, "-f")
    assert ask(client, "attach", text, method=method).json() == run(*command, "jsonl").records
    for name in ("jsonl", "tsv"):
        answer = ask(client, "attach", text, method=method, format=name)
        assert answer.text == run(*command, name).out
    assert "/api/attach" in client.get("/openapi.json").json()["paths"]


@pytest.mark.parametrize(
    "change",
    [
        {"lang": "../languages/es"},
        {"evidence": "wikipedia:es"},
        {"method": "best"},
        {"text": None},
        {"text": "a \ud800"},
        {"method": "volk2000", "lang": "en"},
        {"model": "large"},
        {"model": "."},
        {"lang": "it"},
        {"format": "xml"},
    ],
)
@pytest.mark.parametrize("path", ["attach", "view", "compare"])
def test_a_malformed_request_or_one_for_what_is_not_on_offer_is_refused(client, path, change):
    body = {"text": "Vivo en Lima.", "lang": "es"} | ({"phrase": 0} if path == "compare" else {})
    headers = {"Content-Type": "application/json"}
    answer = client.post(f"/api/{path}", content=json.dumps(body | change), headers=headers)
    assert answer.status_code == 422
    assert isinstance(answer.json()["detail"], str)


def test_limits_and_hosts(client):
    assert client.post("/api/attach", json={"text": "a" * 50_001, "lang": "es"}).status_code == 413
    assert client.post("/api/attach", content=b" " * 700_000).status_code == 413
    assert client.post("/api/attach", content=iter([b" " * 100_000] * 7)).status_code == 413
    assert client.get("/", headers={"Host": "example.org"}).status_code == 400


def test_fifty_requests_at_once(client):
    def records(number):
        return ask(client, "attach", f"Llegó en {number}. {SPANISH[number % 3]}", "es").json()

    with ThreadPoolExecutor(50) as pool:
        assert list(pool.map(records, range(50))) == list(map(records, range(50)))


def test_a_long_request_does_not_hold_up_a_short_one(client):
    with ThreadPoolExecutor() as pool:
        text = "Etxean lan egin zuen eta " * 1900
        long = pool.submit(ask, client, "attach", text, "eu", method="mono2+mono1")
        answered = 0
        while not long.done():
            answered += client.get("/api/languages").is_success
    assert long.result().is_success
    assert answered > 2


def test_the_view_of_a_run_on_holds_no_text_and_a_comparison_takes_one_piece(client):
    text = ("he walked to the unmistakable house with a dog " * 1100)[:50_000]
    view = ask(client, "view", text)
    assert b"unmistakable" not in view.content
    assert len(view.content) < 600 * len(phrases_of(view))
    start, end = view.json()["sentences"][3]["span"]
    assert len(ask(client, "compare", text[start:end], phrase=0).content) < 50_000
    whole = client.post("/api/compare", json={"text": text, "lang": "en", "phrase": 0})
    assert "not one sentence" in whole.json()["detail"]


def test_a_comparison_agrees_with_the_view(client):
    for sentence in ask(client, "view", ARTICLE).json()["sentences"][:6]:
        start, end = sentence["span"]
        for place, phrase in enumerate(sentence["phrases"]):
            own = verdicts_of(ask(client, "compare", ARTICLE[start:end], phrase=place))["combined"]
            assert start + own["head"]["start"] == phrase["candidates"][0]["span"][0]
            assert own["confidence"] == phrase["confidence"]


def test_only_a_probability_is_given_as_a_percentage(client, write):
    text = "They cut the price of oil."
    verdicts = verdicts_of(ask(client, "compare", text, phrase=0))
    with_percentage = {name for name, v in verdicts.items() if v["confidence"] is not None}
    assert with_percentage == {"combined", "structure"}
    ruled = in_process("en", rules=write("rules.tsv", "head\tpreposition\ncut\tof\n"))
    for view in (ask(client, "view", text, method="nearest"), ask(ruled, "view", text)):
        [phrase] = phrases_of(view)
        assert (phrase["decided"], phrase["confidence"]) == (True, None)
        assert not any("percent" in candidate for candidate in phrase["candidates"])


def test_examples_mark_the_closest_match(index, write):
    filler = "uno dos tres cuatro cinco seis siete ocho nueve diez"
    text = f"Sale hoy del taller un puerto.\nDel norte, {filler}, el 😀 SALE del Puerto {filler}.\n"
    client = in_process(None, [index(write("text.txt", text))])
    answer = ask(client, "compare", "El camión sale del puerto.", "es", phrase=0).json()
    [found] = (found for found in answer["examples"] if found["query"].startswith("sale"))
    closest, other = found["sentences"]
    assert (closest[1::2], other[1::2]) == (["SALE", "del", "Puerto"], ["Sale", "del", "puerto"])
    assert closest[0].startswith("… ")
    assert closest[-1].endswith(" …")


def test_a_service_is_asked_about_the_selected_phrase_and_may_fail(monkeypatch, cache_folder):
    text = "Veo al gato con un telescopio desde la azotea."
    with FakeOpenSearch([text]) as service:
        for name, value in service.environment(cache_folder).items():
            monkeypatch.setenv(name, value)
        client = in_process("es", [service.spec])
        service.outage = Response("down", 503)
        verdicts = verdicts_of(ask(client, "compare", text, "es", method="nearest", phrase=0))
        assert "503" in verdicts["volk2001"]["error"]
        assert verdicts["structure"]["head"]
        failed = client.post("/api/attach", json={"text": text, "lang": "es", "method": "volk2001"})
        assert failed.status_code == 502
        service.outage = None
        verdicts = verdicts_of(ask(client, "compare", text, "es", method="nearest", phrase=0))
        assert verdicts["volk2001"]["candidates"]
        assert not any("desde" in request.body for request in service.requests)


def test_only_what_can_work_is_offered(client, large, monkeypatch, run):
    def offered(client):
        return {offer["code"]: offer["models"] for offer in client.get("/api/languages").json()}

    fast, packless = offered(client), ["ca", "gl", "it"]
    assert fast["en"] == fast["es"] == fast["eu"] == ["fast"]
    assert fast.keys().isdisjoint(packless)
    assert "--model large" in run("serve", "--port", 0, "-l", "it").refusal()
    part = LargePack(large)  # in place of the built-in parts, which would download their encoders
    monkeypatch.setattr(
        "ppattach.packs.model._part_for", lambda profile: part if part.serves(profile) else None
    )
    client = in_process(None, model="large")
    models = offered(client)
    assert (models["en"], "eu" in models) == (["large", "fast"], False)
    assert [models[code] for code in packless] == [["large"]] * 3
    assert list(models) == sorted(models, key=lambda code: code not in fast)
    text = "The cook cut the bread with a knife."
    italian = ask(client, "view", "Taglia il pane con un coltello.", "it").json()
    assert [sentence["span"] for sentence in italian["sentences"]] == [[0, 31]]
    assert "large" in {record["model"] for record in ask(client, "attach", ARTICLE).json()}
    assert ask(client, "attach", text, model="fast").json()[0]["model"] == "fast"


def test_a_notebook_gets_arcs_with_no_label_among_them(load):
    found = load("en")(MARKUP)
    nodes = list(ElementTree.fromstring(found._repr_html_()).iter())
    tags = {node.tag.split("}")[-1] for node in nodes}
    assert tags == {"div", "svg", "g", "path", "title", "text"}
    labels = [float(node.get("y")) for node in nodes if node.get("font-size") == "12"]
    words = [float(node.get("y")) for node in nodes if node.get("font-size") == "16"]
    assert len(labels) == len(found)
    assert min(labels) > max(words)
    assert "%" not in load("en", method="nearest")(MARKUP)._repr_html_()


def test_scripts_keep_their_type_whatever_the_system_says():
    mimetypes.add_type("text/plain", ".js")
    reply = TestClient(create_app({}, local=False)).get("/page.js")
    assert reply.headers["Content-Type"].startswith("text/javascript")
