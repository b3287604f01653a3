"""Fast packs that learn from what a tiny language model writes."""

import logging
import re

import pytest
from tiny import CASES, FAST, accuracy, killed_at

import ppattach
from ppattach.errors import PpattachError
from ppattach.train.run import run_recipe

IMITATING = """
[imitating]
model = "language-model"
words = { trees = 12_000 }
passes = 250
rate = 1e-2
"""


@pytest.fixture(scope="module")
def recipe(home, large):
    """Its network sees no sentence but those that were written for it."""
    path = home / "imitating.toml"
    path.write_text(FAST.replace("text = 15, trees = 8", "imitations = 8") + IMITATING)
    return path


@pytest.fixture(scope="module")
def pack(home, recipe):
    run_recipe(recipe, home / "imitating-pack", home, home / "work-imitating")
    return home / "imitating-pack"


def written(work):
    [path] = work.glob("imitation-*/text.txt")
    return [line.strip() for line in path.read_text(encoding="utf-8").splitlines()]


def test_a_pack_learns_from_imitations_alone(home, pack):
    assert accuracy(ppattach.load("en", model=pack)) > 0.95
    lines, originals = written(home / "work-imitating"), {text for text, _ in CASES}
    assert sum(len(line.split()) for line in lines) >= 12_000
    alike = [line for line in lines if re.fullmatch(r"(\w+ ){5}with a \w+\.", line)]
    assert len(alike) > 0.7 * len(lines) and set(alike) - originals


def test_a_killed_run_goes_on_writing(home, recipe, pack, caplog):
    caplog.set_level(logging.INFO, "ppattach")
    work = home / "work-killed"
    with killed_at("ppattach.train.fast.imitation", "imitation:"):
        run_recipe(recipe, home / "killed", home, work)
    whole = written(home / "work-imitating")
    assert 0 < len(written(work)) < len(whole)
    run_recipe(recipe, home / "killed", home, work)
    assert written(work) == whole


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("trees = 12_000", "tress = 12_000", "imitating names 'tress'"),
        (IMITATING, "", "a phase names 'imitations'"),
        ("words = 600", "words = 0", "a phase names 'imitations'"),
        ("rate = 1e-2\n", "rate = 1e-9\n", "no whole line"),
    ],
    ids=["source", "phase", "no teacher", "unlearnt"],
)
def test_a_wrong_recipe_is_refused(home, recipe, old, new, cause):
    (home / "wrong.toml").write_text(recipe.read_text().replace(old, new))
    with pytest.raises(PpattachError, match=cause):
        run_recipe(home / "wrong.toml", home / "wrong", home, home / "work-imitating-wrong")
