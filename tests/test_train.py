"""Whole runs of `ppattach train`, on a tiny encoder and a tiny treebank."""

import json
import logging
import re
import shutil
from itertools import chain

import numpy as np
import pytest
from samples import ROOT
from tiny import CASES, LARGE, SOURCES, accuracy, killed_at

import ppattach
from ppattach.errors import PpattachError
from ppattach.train.recipe import read_recipe
from ppattach.train.run import run_recipe
from ppattach.train.sources.reading import Places, read_sources


def test_a_large_part_learns_and_serves_a_three_line_profile(home, large):
    assert accuracy(ppattach.load(home / "new.toml", model=large)) > 0.95
    manifest = json.loads((large / "pack.json").read_text())
    assert manifest["labels"]["tags"] == ["ADP", "DET", "NOUN", "PUNCT", "VERB"]
    assert (large / "NOTICE").read_text() == "Made for a test.\n"
    assert str(home).encode() not in (large / "network.onnx").read_bytes()


def test_an_export_that_differs_from_the_trained_network_is_not_published(home, large, monkeypatch):
    work = shutil.copytree(
        home / "work", home / "work-2", ignore=shutil.ignore_patterns("network*")
    )
    monkeypatch.setattr("ppattach.packs.tensors.quantised", lambda t, _: (t * 0, np.float32(1)))
    with pytest.raises(PpattachError, match="differs from the trained one"):
        run_recipe(home / "large.toml", home / "unfaithful", home, work)
    assert not (home / "unfaithful").exists()


def test_a_killed_run_goes_on_to_the_same_pack(home, large, caplog):
    caplog.set_level(logging.INFO, "ppattach")
    arguments = (home / "large.toml", home / "resumed", home, home / "work-3")
    with killed_at("ppattach.train.loop", "phase1: 50%"):
        run_recipe(*arguments)
    assert not (home / "resumed").exists()
    caplog.clear()
    run_recipe(*arguments)
    assert "phase1: 25%" not in caplog.text and "phase1: 75%" in caplog.text
    with np.load(large / "tensors.npz") as whole, np.load(home / "resumed/tensors.npz") as resumed:
        assert all(np.array_equal(whole[name], resumed[name]) for name in whole)


def test_only_the_stages_whose_inputs_changed_run_again(home, large, run):
    (home / "other.txt").write_text("My aunt *washed* a _cup_ | with a sponge | with a crack\n")
    (home / "changed.toml").write_text(LARGE.replace("frames.txt", "other.txt"))
    arguments = ("--recipe", home / "changed.toml", "--work", home / "work", "-o", home / "changed")
    result = run("train", *arguments, "--data", home)
    assert result.status == 0, result.err
    assert re.findall(r"(\w+): done before", result.err) == ["phase1"]
    assert run("train", *arguments, "--data", home).err.count("done before") == 4


def test_a_part_keeps_its_network_and_has_its_weights_fitted_again(home, large, fast, run):
    part = shutil.copytree(large, home / "kept")
    (part / "weights.json").write_bytes(b" " * (part / "weights.json").stat().st_size)
    keeping = ("train", "--keep-network", "--data", home, "--recipe")
    result = run(*keeping, home / "large.toml", "-o", part)
    assert result.status == 0 and "phase" not in result.err
    for file in large.iterdir():
        assert (part / file.name).read_bytes() == file.read_bytes()
    for recipe, output, cause in [
        ("large.toml", fast, "holds no network from large.toml"),
        ("large.toml", home / "nothing", "holds no network from large.toml"),
        ("fast.toml", fast, "only a part of the large model"),
    ]:
        assert cause in run(*keeping, home / recipe, "-o", output).err


def test_a_fast_pack_learns_from_the_large_part(fast, run):
    resolver = ppattach.load("en", model=fast)
    assert accuracy(resolver) > 0.95
    texts = [text for text, _ in CASES[::7]]
    assert list(resolver.pipe(texts)) == list(map(resolver, texts))
    [found] = resolver("The cook opened a box with a knife.")
    assert (found.head.lemma, found.model) == ("open", "fast")
    assert any(count.count for count in found.candidates[0].evidence)
    assert resolver.evidence.dictionary.translations("knife", "N") == ["blade"]
    refusal = run("attach", "-l", "es", "--model", fast, "-t", "Hola").refusal()
    assert "for language 'en'" in refusal


def test_a_position_pack(home):
    recipe = f'kind = "position"\nlanguage = "en"\ndictionary = "dictionary.tsv"\n{SOURCES}'
    (home / "position.toml").write_text(recipe)
    run_recipe(home / "position.toml", home / "position-pack", home, home / "work")
    assert json.loads((home / "position-pack/pack.json").read_text())["language"] == "marker-before"
    assert json.loads((home / "position-pack/weights.json").read_text())["text"]["structure"] > 0


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("rank = 4", "ranks = 4", "ranks"),
        ("rate = 5e-3", "rate = -1", "rate"),
        ("trees = 10", "tress = 10", "'tress'"),
        ('kind = "large"', 'kind = "huge"', "kind"),
        ("frames.txt", "nowhere.txt", "nowhere.txt: no such file"),
        ("frames.txt", "marked.txt", "line 1: not a contrast"),
        ('use = "both"', 'use = "train"', "no source tunes"),
        ('encoder = "encoder"', 'encoder = "some/repository"', "revision"),
        ("layers = 2,", "layers = 9,", "has only 3 layers"),
        ("[sources]", "[sources", "TOML"),
    ],
)
def test_a_wrong_recipe_is_refused(home, run, old, new, cause):
    (home / "wrong.toml").write_text(LARGE.replace(old, new, 1))
    arguments = ("--recipe", home / "wrong.toml", "--data", home, "-o", home / "wrong")
    assert cause in run("train", *arguments).refusal()


def test_other_files_are_never_replaced_by_a_pack(home, run, write):
    mine = write("folder/thesis.txt", "years of work")
    refusal = run("train", "--recipe", home / "large.toml", "-o", mine.parent).refusal()
    assert "not a pack's" in refusal and mine.read_text() == "years of work"


@pytest.mark.parametrize("path", sorted((ROOT / "recipes").glob("*.toml")), ids=lambda p: p.stem)
def test_the_committed_recipes_and_their_own_data_are_sound(path):
    recipe = read_recipe(path)
    assert not recipe.notice or (path.parent / recipe.notice).is_file()
    own = {n: s for n, s in recipe.sources.items() if s.format in ("contrasts", "prose")}
    material = read_sources(own, Places(path.parent, path.parent), max_words=100)
    for example in chain(*material.training.values()):
        nouns = example.phrases.nonzero()[0]
        assert (example.heads[nouns, 0] != nouns).all(), example.forms
