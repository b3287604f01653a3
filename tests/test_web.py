"""The server over real HTTP, and its page in Chromium."""

import mimetypes
import os
import shutil
import subprocess
from concurrent.futures import ThreadPoolExecutor
from xml.etree import ElementTree

import httpx
import pytest
from fastapi.testclient import TestClient
from playwright.sync_api import expect, sync_playwright
from samples import COMMAND, ROOT, SPANISH

from ppattach.web.app import create_app

MARKUP = (
    'She sat on <img src=x onerror="window.hit=1"> the <b>mat</b> with '
    "</svg><script>window.hit=1</script> cats."
)


@pytest.fixture(scope="module")
def address():
    command = [
        *COMMAND,
        "serve",
        "--port",
        "0",
        "-e",
        ROOT / "tests" / "fixtures" / "index-format-1",
    ]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as server:
        yield server.stderr.readline().split()[-1]
        server.terminate()


@pytest.fixture(scope="module")
def client(address):
    with httpx.Client(base_url=address, timeout=60, trust_env=False) as client:
        yield client


@pytest.fixture(scope="module")
def browser():
    if not (chromium := shutil.which("chromium")):
        pytest.skip("Chromium is not installed")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(
            executable_path=chromium, chromium_sandbox=os.geteuid() != 0
        )


@pytest.fixture
def page(browser, address):
    page, strays = browser.new_page(), []
    page.on(
        "request", lambda request: request.url.startswith(address) or strays.append(request.url)
    )
    page.on("pageerror", strays.append)
    page.goto(address)
    expect(page.locator(".phrase").first).to_be_visible()
    yield page
    assert not strays
    page.close()


def analyse(page, language, text):
    page.select_option("#lang", language)
    page.fill("#text", text)
    page.press("#text", "Control+Enter")
    expect(page.locator(".sentence").first).to_contain_text(text[:12])


def test_the_api_gives_the_command_lines_records(address, client, run):
    assert address.startswith("http://127.0.0.1:")
    answer = client.post(
        "/api/attach", json={"text": MARKUP, "lang": "en", "method": "noun+structure"}
    )
    assert (
        answer.json()
        == run("attach", "-l", "en", "-m", "noun+structure", "-t", MARKUP, "-f", "jsonl").records
    )
    assert "/api/attach" in client.get("/openapi.json").json()["paths"]


@pytest.mark.parametrize(
    "change",
    [
        {"lang": "../languages/es"},
        {"evidence": "wikipedia:es"},
        {"method": "best"},
        {"text": None},
        {"method": "volk2000", "lang": "en"},
    ],
)
def test_a_request_names_no_file_or_source(client, change):
    assert client.post("/api/attach", json={"text": "a", "lang": "es"} | change).status_code == 422


def test_limits_and_hosts(client):
    assert client.post("/api/attach", json={"text": "a" * 50_001, "lang": "es"}).status_code == 413
    assert client.post("/api/attach", content=b" " * 700_000).status_code == 413
    assert client.post("/api/attach", content=iter([b" " * 100_000] * 7)).status_code == 413
    assert client.get("/", headers={"Host": "example.org"}).status_code == 400


def test_fifty_requests_at_once(client):
    def ask(number):
        return client.post(
            "/api/attach", json={"text": f"Llegó en {number}. {SPANISH[number % 3]}", "lang": "es"}
        ).json()

    with ThreadPoolExecutor(50) as pool:
        assert list(pool.map(ask, range(50))) == list(map(ask, range(50)))


def test_a_long_request_does_not_hold_up_a_short_one(client):
    with ThreadPoolExecutor() as pool:
        long = pool.submit(
            client.post,
            "/api/attach",
            json={
                "text": "Etxean lan egin zuen eta " * 1900,
                "lang": "eu",
                "method": "mono2+mono1",
            },
        )
        answered = 0
        while not long.done():
            answered += client.get("/api/languages").is_success
    assert long.result().is_success
    assert answered > 2


def test_a_phrase_shows_verdicts_counts_and_examples_and_its_link_works(page):
    analyse(page, "es", "El camión sale del puerto con luces.")
    page.locator(".phrase").first.focus()
    page.keyboard.press("Enter")
    expect(page.locator(".verdict")).to_have_count(10)
    expect(page.locator(".found").first).to_contain_text("El camión sale del puerto.")
    expect(page.locator(".details")).to_contain_text("sale NEAR del NEAR puerto")
    link, shown = page.url, page.locator("#results").inner_text()
    page.goto("about:blank")
    page.goto(link)
    expect(page.locator("#results")).to_have_text(shown, use_inner_text=True)


def test_basque_shows_translations(page):
    analyse(page, "eu", "Lehendakaria ministroekin bildu zen.")
    page.get_by_role("button", name="ministroekin →").click()
    expect(page.locator(".note").first).to_contain_text("minister")


def test_markup_stays_text(page):
    analyse(page, "en", MARKUP)
    page.locator(".phrase").first.click()
    expect(page.locator(".details")).to_be_visible()
    assert page.locator("#results :is(img, b, script)").count() == 0
    assert page.evaluate("window.hit") is None


def test_a_long_sentence_fits_a_phone(page):
    page.set_viewport_size({"width": 360, "height": 700})
    analyse(page, "es", " y ".join(text[:-1].lower() for text in SPANISH * 2))
    page.locator(".phrase").last.click()
    expect(page.locator(".details")).to_be_visible()
    assert page.evaluate("document.documentElement.scrollWidth") <= 360


def test_the_api_page(page, address):
    page.goto(f"{address}/docs")
    expect(page.get_by_role("heading", name="POST /api/attach")).to_be_visible()


def test_a_notebook_gets_the_same_arcs(load, client):
    html = load("en")(MARKUP)._repr_html_()
    assert client.post("/api/view", json={"text": MARKUP, "lang": "en"}).json()[0]["svg"] in html
    assert {node.tag.split("}")[-1] for node in ElementTree.fromstring(html).iter()} == {
        "div",
        "svg",
        "g",
        "path",
        "text",
    }


def test_scripts_keep_their_type_whatever_the_system_says():
    mimetypes.add_type("text/plain", ".js")
    reply = TestClient(create_app({}, local=False)).get("/page.js")
    assert reply.headers["Content-Type"].startswith("text/javascript")
