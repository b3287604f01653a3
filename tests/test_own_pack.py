"""`ppattach train -l`, with the tiny models of tiny.py in place of the real ones."""

import re
import shutil
import unicodedata
from itertools import count

import pytest
from samples import ROOT
from tiny import ACTS, CASES, SUBJECTS, accuracy, tree

import ppattach

# The tiny pack gives "with a label" to the noun. This user disagrees.
RELABELLED = [(f"{subject} {act} with a label.", 3) for subject in SUBJECTS for act in ACTS]
OTHERS = [(text, head) for text, head in CASES if "label" not in text]
CORRECTED = (RELABELLED + OTHERS) * 7  # it is very sure, so it takes many to overturn it
TEXT = "\n".join(text for text, _ in CASES)


def marked(text, head):
    words = text.replace("with", "[with]").split()
    words[head - 1] = f"*{words[head - 1]}*"
    return " ".join(words)


@pytest.fixture
def language(home, large, tmp_path):
    """A three-line profile, whose teacher is the tiny part."""
    shutil.copytree(large, tmp_path / "xx/large")
    return shutil.copy(home / "new.toml", tmp_path / "xx")


@pytest.fixture
def go_on(run, fast, tmp_path):
    def go_on(*arguments):
        return run("train", "-l", "en", "--model", fast, "-o", tmp_path / "mine", *arguments)

    return go_on


def test_a_profile_and_raw_text_make_a_pack(run, write, language, tmp_path):
    halves = TEXT[: len(TEXT) // 2].rpartition("\n")[0], TEXT[len(TEXT) // 2 :].partition("\n")[2]
    texts = [write(f"{number}.txt", half) for number, half in enumerate(halves)]
    result = run("train", "-l", language, "--text", *texts, "-o", tmp_path / "mine")
    assert result.status == 0, result.err
    assert re.search(r"text, kept aside.* \d+\.\d%", result.err)
    shutil.rmtree(tmp_path / "xx/large")
    assert accuracy(ppattach.load(language, model=tmp_path / "mine")) > 0.9
    assert (tmp_path / "mine/NOTICE").read_text().endswith("Made for a test.\n")


def test_a_treebank_alone_makes_a_pack(run, home, tmp_path):
    arguments = ("-l", home / "new.toml", "--treebank", home / "trees.conllu")
    result = run("train", *arguments, "-o", tmp_path / "mine")
    assert result.status == 0, result.err
    assert accuracy(ppattach.load(home / "new.toml", model=tmp_path / "mine")) > 0.9


def only_the_phrase(text, head):
    rows = [row.split("\t") for row in tree(text, head).splitlines()]
    for row in rows:
        if row[0] not in ("6", "8"):
            row[6:8] = "_", "_"
    return "".join("\t".join(row) + "\n" for row in rows)


@pytest.mark.parametrize("written", [marked, tree, only_the_phrase])
def test_corrections_change_the_answers(go_on, write, fast, tmp_path, written):
    assert accuracy(ppattach.load("en", model=fast), RELABELLED) == 0
    file = write("my [1].txt", "\n".join(written(*case) for case in CORRECTED))
    result = go_on("--corrections", file)
    before, after = re.search(r"kept aside.* (\S+)% before, (\S+)% after", result.err).groups()
    assert float(after) > float(before) and "no better" not in result.err
    mine = ppattach.load("en", model=tmp_path / "mine")
    assert accuracy(mine, RELABELLED + OTHERS) > 0.95


def test_a_pack_that_is_no_better_says_so(go_on, home):
    assert "no better" in go_on("--treebank", home / "trees.conllu").err


def test_corrections_as_people_save_them_give_the_same_pack(go_on, write, tmp_path):
    lines = [marked(text.replace("cook", "café"), head) for text, head in RELABELLED]
    assert "Nothing was kept aside" in go_on("--corrections", write("a.txt", "\n".join(lines))).err
    clean = (tmp_path / "mine/pack.json").read_text()
    lines = [line.replace("[with] a label", "[with a label]") for line in lines]
    messy = "\ufeff# mine\r\n" + unicodedata.normalize("NFD", " \r\n\r\n".join(lines))
    assert go_on("--corrections", write("b.txt", messy), "--work", tmp_path / "other").status == 0
    assert (tmp_path / "mine/pack.json").read_text() == clean


def test_a_run_ends_when_its_time_is_used(go_on, home, monkeypatch):
    seconds = count()
    monkeypatch.setattr("ppattach.train.clock.monotonic", lambda: next(seconds))
    result = go_on("--treebank", home / "trees.conllu", "--minutes", 0.2)
    assert "the pack is ready" in result.err and "100% of" not in result.err
    assert next(seconds) <= 13


@pytest.mark.parametrize(
    ("option", "content", "cause"),
    [
        ("--corrections", "She *ate* it [with] salt.\nShe ate it [with] a fork.", "line 2"),
        ("--corrections", "She *ate* [it] [with] salt.", "line 1"),
        ("--corrections", "", "too few sentences"),
        ("--treebank", tree(*CASES[0]).replace("case", "prep"), "Universal Dependencies"),
    ],
)
def test_unusable_data_is_refused(go_on, write, tmp_path, option, content, cause):
    assert cause in go_on(option, write("data", content)).refusal()
    assert not (tmp_path / "mine").exists()


def test_too_little_text_is_refused(run, write, language, tmp_path):
    text = write("text.txt", CASES[0][0])
    result = run("train", "-l", language, "--text", text, "-o", tmp_path / "mine")
    assert result.status == 2 and "give more text" in result.err


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("-l en", "--text"),
        ("--text a.txt", "give -l"),
        ("-l en --recipe a.toml", "a recipe holds"),
        ("-l en --text a.txt --minutes 0", "above 0"),
        ("-l en --text a.txt --model large", "only a fast pack"),
        ("-l en --treebank nowhere.conllu", "no such file"),
    ],
)
def test_a_wrong_command_is_refused(run, tmp_path, arguments, cause):
    assert cause in run("train", *arguments.split(), "-o", tmp_path / "mine").refusal()


def test_a_stored_pack_opens_and_learns_more(run, write, tmp_path):
    """The fixture is the tiny fast pack, as the first release that trained packs wrote it."""
    stored = ROOT / "tests/fixtures/pack-format-1"
    assert accuracy(ppattach.load("en", model=stored)) > 0.95
    file = write("mine.txt", "\n".join(marked(*case) for case in CORRECTED))
    run("train", "-l", "en", "--model", stored, "--corrections", file, "-o", tmp_path / "mine")
    assert accuracy(ppattach.load("en", model=tmp_path / "mine"), RELABELLED) > 0.9
