"""The page in Chromium. What it must show is asked of the API, so no decision is pinned."""

import json
import os
import re
import shutil
import subprocess
import sys
import unicodedata
from pathlib import Path
from urllib.parse import urlencode

import httpx
import pytest
from fake_services import FakeOpenSearch, Response
from playwright.sync_api import expect, sync_playwright
from samples import COMMAND, SPANISH
from serving import ARTICLE, MARKUP, SPANISH_INDEX, serving

from ppattach.methods.catalogue import NAMES

BASQUE = "Lehendakaria ministroekin bildu zen."
HEIGHT = 800
BOTH_WIDTHS = pytest.mark.parametrize("width", [1280, 390])
expect.set_options(timeout=30_000)


@pytest.fixture(scope="module")
def address(tmp_path_factory):
    folder = tmp_path_factory.mktemp("basque")
    (folder / "text.txt").write_text("Atzo alkatea ministroekin bildu zen Bilbon.\n", "utf-8")
    arguments = ["index", "text.txt", "-l", "eu", "-o", "index", "--workers", "1"]
    subprocess.run([*COMMAND, *arguments], cwd=folder, check=True, capture_output=True)
    with serving("-e", SPANISH_INDEX, "-e", folder / "index") as address:
        yield address


@pytest.fixture(scope="module")
def browser():
    if not (chromium := shutil.which("chromium")):
        pytest.skip("Chromium is not installed")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(
            executable_path=chromium, chromium_sandbox=os.geteuid() != 0
        )


@pytest.fixture
def width():
    return 1280


@pytest.fixture
def page(browser, width):
    """A page that must load nothing from outside, and raise no error."""
    size = {"width": width, "height": HEIGHT}
    page = browser.new_page(viewport=size, permissions=["clipboard-read", "clipboard-write"])
    urls, errors = [], []
    page.on("request", lambda request: urls.append(request.url))
    page.on("pageerror", lambda error: errors.append(error))
    yield page
    assert not errors
    assert all(re.fullmatch(r"http://127\.0\.0\.1:\d+/[\w./]*", url) for url in urls), urls
    page.close()


def visit(page, address, text, lang="en", **view):
    page.goto(f"{address}/#{urlencode({'text': text, 'lang': lang, **view})}")
    expect_results(page, text)


def analyse(page, text):
    page.fill("#text", text)
    page.press("#text", "Control+Enter")


def expect_results(page, text):
    expect(page.locator("#prose")).to_be_visible()
    expect(page.locator("#prose")).to_have_text(text, use_inner_text=True)


def records(address, text, lang="en"):
    body = {"text": text, "lang": lang}
    return httpx.post(f"{address}/api/attach", json=body, trust_env=False, timeout=60).json()


def marks(page):
    return page.locator("#prose").get_by_role("button")


def selected(page):
    return page.locator("#prose").get_by_role("button", pressed=True)


def painted(page, name):
    return page.evaluate("name => [...CSS.highlights.get(name)].map(String)", name)


def is_in_sight(mark):
    """Every line of it is in the window, with nothing on top."""
    return mark.evaluate(
        """node => [...node.getClientRects()].every(({ x, y, width, height }) =>
          [y + 2, y + height - 2].every(y => document.elementFromPoint(x + width / 2, y) === node))
        """
    )


def copied_link(page):
    page.get_by_role("button", name="Copy link").click()
    expect(page.locator("#shared")).to_have_text("Link copied.")
    return page.evaluate("navigator.clipboard.readText()")


@BOTH_WIDTHS
def test_selecting_a_phrase_names_it_and_never_moves_or_covers_it(page, address, width):
    visit(page, address, ARTICLE)
    found = records(address, ARTICLE)
    expect(marks(page)).to_have_count(len(found))
    for number, record in list(enumerate(found))[::5]:
        mark = marks(page).nth(number)
        block = ("start", "center", "end")[number % 3]
        mark.evaluate("(node, block) => node.scrollIntoView({ block })", block)
        page.evaluate("shift => scrollBy(0, shift)", (-20, 0, 20)[number % 3])
        before = mark.bounding_box()
        mark.click()
        expect(page.locator(".verdict").first).to_be_in_viewport()
        assert mark.bounding_box() == before
        assert is_in_sight(mark)
        assert record["phrase"]["text"].startswith(page.inner_text("#title").removesuffix(" …"))
        assert painted(page, "head") == [record["head"]["text"]]
        expect(page.locator(".drawing svg")).to_be_in_viewport(ratio=1)
        page.keyboard.press("Escape")
    assert page.evaluate("document.documentElement.scrollWidth") <= width


@BOTH_WIDTHS
def test_doubtful_phrases_are_counted_filtered_and_stepped_through(page, address):
    visit(page, address, ARTICLE)
    found = records(address, ARTICLE)
    doubtful = [n for n, record in enumerate(found) if round(100 * record["confidence"]) < 80]
    expect(page.locator("#count")).to_have_text(f"{len(found)} phrases, {len(doubtful)} doubtful")
    page.get_by_label("Only doubtful").check()
    expect(marks(page)).to_have_count(len(doubtful))
    for key, number in [*(("n", n) for n in doubtful), ("n", doubtful[0]), ("p", doubtful[-1])]:
        page.keyboard.press(key)
        expect(selected(page)).to_have_attribute("data-phrase", str(number))
        expect(selected(page)).to_be_focused()
        assert is_in_sight(selected(page))
    best = found[doubtful[-1]]["candidates"][0]
    parser, result = (round(100 * best[name]) for name in ("structure", "probability"))
    shift = f"{result - parser:+}".replace("-", "−") if result != parser else "0"
    cells = page.locator(".drawing tr:has(.head) td")
    expect(cells).to_have_text([best["head"]["text"], f"{parser}%", shift, f"{result}%"])


def test_the_keyboard_alone_selects_phrases_and_closes_the_panel(page, address):
    visit(page, address, SPANISH[0], "es", method="nearest")
    page.get_by_role("button", name="Copy link").focus()
    for key in ("Tab", "Enter", "ArrowRight"):
        page.keyboard.press(key)
    expect(selected(page)).to_have_attribute("data-phrase", "1")
    assert "%" not in page.inner_text("#outcome") + page.inner_text("#candidates")
    page.get_by_role("button", name="Close").press("Enter")
    expect(page.locator("#panel")).to_be_hidden()
    expect(marks(page).nth(1)).to_be_focused()


def test_emoji_and_decomposed_accents_shift_nothing(page, address):
    text = unicodedata.normalize(
        "NFD", "😀👩‍👧 ¡Qué día!\n\n- 𝒜sí 🎉 él cortó el jamón con un puñal."
    )
    visit(page, address, text, "es")
    [record] = records(address, text, "es")
    expect(marks(page)).to_have_text([record["phrase"]["text"]])
    marks(page).click()
    assert painted(page, "head") == [record["head"]["text"]]
    expect(page.locator(".verdicts dt").first).to_have_text(record["head"]["text"])


def test_markup_stays_text(page, address):
    visit(page, address, MARKUP, phrase=0)
    expect(page.locator(".verdict").first).to_be_visible()
    assert page.locator("body :is(img, script), #prose b").count() == 0
    assert page.evaluate("window.hit") is None


@BOTH_WIDTHS
def test_indexes_give_counts_and_marked_examples(page, address):
    visit(page, address, "El camión sale del puerto.", "es", phrase=0)
    expect(page.locator(".verdict")).to_have_count(len(NAMES))
    expect(page.locator(".found li").first.locator("mark")).to_have_text(["sale", "del", "puerto"])
    for name in NAMES:
        page.locator(".verdict", has_text=re.compile(rf"^{name}\b")).click()
        expect(page.locator(".working b")).to_have_text(name)
        if name == "volk2001":
            expect(page.locator(".working")).to_contain_text("sale NEAR del NEAR puerto")
    visit(page, address, BASQUE, "eu")
    page.locator("#prose").get_by_role("button", name="ministroekin").click()
    page.get_by_role("button", name="cross").click()
    expect(page.locator(".working")).to_contain_text("minister")
    expect(page.locator(".found li").first.locator("mark")).to_have_text(["ministroekin", "bildu"])


def test_results_belong_to_the_controls(page, address):
    visit(page, address, SPANISH[0])
    expect(page.locator("#hint")).to_contain_text("This looks like Spanish, not English.")
    page.select_option("#lang", "es")
    expect(page.locator("#prose")).to_have_attribute("lang", "es")
    expect(page.locator("#hint")).to_be_empty()
    marks(page).first.click()
    page.fill("#text", SPANISH[1])
    expect(page.locator("#results")).to_be_hidden()
    expect(page.locator("#panel")).to_be_hidden()
    link = copied_link(page)
    assert urlencode({"text": SPANISH[1]}) in link.partition("#")[2]
    assert "phrase" not in link
    assert "alcalde" not in page.url


def test_back_and_forward_return_to_whole_views(page, address):
    visit(page, address, SPANISH[0], "es")
    for number in (0, 1):
        marks(page).nth(number).click()
    analyse(page, SPANISH[1])
    expect_results(page, SPANISH[1])
    page.go_back()
    expect_results(page, SPANISH[0])
    expect(page.locator("#text")).to_have_value(SPANISH[0])
    expect(selected(page)).to_have_attribute("data-phrase", "1")
    page.go_forward()
    expect_results(page, SPANISH[1])


@BOTH_WIDTHS
def test_a_link_scrolls_to_its_phrase(page, address):
    visit(page, address, ARTICLE, method="structure")
    marks(page).last.click()
    title = page.inner_text("#title")
    page.evaluate("scrollTo(0, 0)")
    page.get_by_role("button", name="Copy link").press("Enter")
    expect(page.locator("#shared")).to_have_text("Link copied.")
    link = page.evaluate("navigator.clipboard.readText()")
    page.goto("about:blank")
    page.goto(link)
    expect(page.locator("#title")).to_have_text(title)
    expect(page.locator("#method")).to_have_value("structure")
    assert is_in_sight(selected(page))


def test_a_slow_answer_is_neither_dropped_nor_shown_late(page, address):
    visit(page, address, SPANISH[0], "es", phrase=0)
    held = []
    page.route("**/api/view", lambda route: held.append(route))
    for text in SPANISH[1:]:
        with page.expect_request("**/api/view"):
            analyse(page, text)
    page.mouse.click(200, 380)
    page.keyboard.press("n")
    expect(page.locator("#status")).to_have_text("Analysing…")
    for route in reversed(held):
        route.continue_()
    expect_results(page, SPANISH[2])


@BOTH_WIDTHS
def test_errors_appear_in_sight_and_can_be_retried(page, address):
    def expect_error(words):
        expect(page.get_by_role("alert").filter(has_text=words)).to_be_in_viewport()

    def retry():
        page.unroute_all()
        page.get_by_role("button", name="Try again").click()

    page.route("**/api/languages", lambda route: route.abort())
    page.goto(f"{address}/#{urlencode({'text': ARTICLE, 'lang': 'en'})}")
    expect_error("The server did not answer")
    retry()
    page.route("**/api/compare", lambda route: route.fulfill(status=500, body="Oops"))
    marks(page).last.click()
    expect_error("status 500")
    retry()
    expect(page.locator(".verdict").first).to_be_visible()
    analyse(page, "a " * 25_001)
    expect_error("over 50,000 characters")
    expect(page.locator("#results")).to_be_hidden()
    page.goto(f"{address}/#lang=it&text=Buongiorno")
    expect_error("the language “it”, which this server does not offer")


def test_a_count_service_and_its_failure(page, tmp_path):
    text = "Veo al gato con un telescopio."
    with (
        FakeOpenSearch([text]) as service,
        serving("-l", "es", "-e", service.spec, environment=service.environment(tmp_path)) as url,
    ):
        visit(page, url, text, "es", method="calvo-gelbukh", phrase=1)
        expect(page.locator(".counts tr", has_text="gato con un telescopio")).to_contain_text("1")
        service.outage = Response("down", 503)
        page.select_option("#method", "nearest")
        marks(page).first.click()
        expect(page.locator("#panel").get_by_role("alert")).to_contain_text("503")
        expect(page.locator(".verdicts dt").last).to_have_text("failed")
        page.select_option("#method", "volk2001")
        expect(page.locator("#error")).to_contain_text("503")
        expect(page.locator("#results")).to_be_hidden()


def test_the_model_can_be_changed(page, large):
    with serving("-l", "en", "--model", large) as address:
        visit(page, address, "The cook cut the bread with a knife.")
        expect(page.locator("#model option")).to_have_text(["custom", "fast"])
        with page.expect_request("**/api/view") as sent:
            page.select_option("#model", "fast")
        assert sent.value.post_data_json["model"] == "fast"
        marks(page).click()
        expect(page.locator("#outcome")).to_contain_text("fast model")


def test_the_download_holds_the_records(page, address):
    visit(page, address, ARTICLE)
    with page.expect_download() as download:
        page.get_by_role("button", name="JSON Lines").click()
    lines = Path(download.value.path()).read_text("utf-8").splitlines()
    assert list(map(json.loads, lines)) == records(address, ARTICLE)


def test_the_api_page_has_requests_that_work_and_every_field(page, address):
    page.goto(f"{address}/docs")
    expect(page.locator("#errors")).to_contain_text("413")
    expect(page.locator("#request")).to_contain_text("50,000")
    fields = page.locator("#record td:first-child").all_inner_texts()
    assert set(fields) == set(records(address, ARTICLE)[0])
    first, *_ = httpx.get(f"{address}/api/languages", trust_env=False).json()
    phrase = records(address, first["examples"][0], first["code"])[-1]["phrase"]["text"]
    commands = [[sys.executable, "-c", page.inner_text("#python")]]
    if shutil.which("curl"):
        commands.append(["sh", "-c", page.inner_text("#curl")])
    for command in commands:
        output = subprocess.check_output(command, env=os.environ | {"no_proxy": "*"}, text=True)
        assert phrase in output
