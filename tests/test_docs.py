"""Runs the examples in the README and the docs."""

import re
import shlex
import shutil

import pytest
from samples import ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(page, kind):
    return re.findall(rf"^```{kind}\n(.*?)^```", page.read_text("utf-8"), re.DOTALL | re.MULTILINE)


def shape(output):
    """Processors round differently, which can move a probability, or hide a close runner-up."""
    output = re.sub(r"(?m), or \S+ \d+%|^ {6}\S+: \d+% by structure.*", "", output)
    return re.sub(r"\d+%|-?\d+\.\d+", "#", output).split()


@pytest.fixture(autouse=True)
def scratch_checkout(tmp_path, monkeypatch):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize("page", [p for p in PAGES if blocks(p, "console")], ids=lambda p: p.name)
def test_commands_print_what_the_page_shows(run, page):
    for block in blocks(page, "console"):
        for example in re.split(r"^\$ ppattach ", block, flags=re.MULTILINE)[1:]:
            command, _, shown = example.partition("\n")
            if "--model large" in command:
                run(*shlex.split(command))  # the first use tells of its download
            result = run(*shlex.split(command))
            assert (result.status, shape(result.out + result.err)) == (0, shape(shown)), command


@pytest.mark.parametrize("page", [p for p in PAGES if blocks(p, "python")], ids=lambda p: p.name)
def test_python_prints_what_the_page_shows(capsys, page):
    names = {}
    for block in blocks(page, "python"):
        exec(block, names)
        shown = re.findall(r"^# prints: (.*)", block, re.MULTILINE)
        assert shape(capsys.readouterr().out) == shape(" ".join(shown))


def prose(page):
    return re.sub(r"(?ms)^```.*?^```", "", page.read_text("utf-8"))


def anchors(page):
    """As GitHub makes them from the headings."""
    headings = re.findall(r"(?m)^#+ (.*)", prose(page))
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def leads_somewhere(link, page):
    path, _, anchor = link.partition("#")
    target = page.parent / path if path else page
    return target.exists() and (not anchor or anchor in anchors(target))


@pytest.mark.parametrize(
    "page", [*PAGES, ROOT / "CHANGELOG.md", ROOT / "CONTRIBUTING.md"], ids=lambda page: page.name
)
def test_links_lead_somewhere(page):
    links = re.findall(r"\]\((?!http)([^)]+)\)", prose(page))
    assert [link for link in links if not leads_somewhere(link, page)] == []
