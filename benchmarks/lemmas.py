"""Lemmas of nouns, verbs and adjectives, given the treebanks' tags, beside simplemma's."""

import argparse
import gzip
import json
import tomllib
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

import simplemma
from simplemma.strategies.dictionaries.dictionary_factory import SUPPORTED_LANGUAGES

from benchmarks.common import print_table
from benchmarks.data import data_folder, treebank
from benchmarks.gold import TREEBANKS
from ppattach.io.conllu import read_blocks
from ppattach.normalise import fold
from ppattach.packs.pack import find_pack
from ppattach.packs.profile import load_profile
from ppattach.packs.vocabulary import Vocabulary
from ppattach.parsing.fast import FastParser
from ppattach.text.lemmas import apply_rules

TAGS = ("NOUN", "VERB", "ADJ")
RECIPES = Path(__file__).parent.parent / "recipes"
PART_MARKS = frozenset("_+!|")  # of a lemma that is spelt in parts, or is one of two

Lemmatise = Callable[[str, str], str]


class Word(NamedTuple):
    form: str
    tag: str
    lemma: str


def words_of(paths: Iterable[Path]) -> Iterator[Word]:
    for tree in (block.tree() for path in paths for block in read_blocks(path)):
        yield from map(Word, tree.forms, tree.tags, tree.lemmas)


def scored_words(code: str) -> list[Word]:
    words = words_of([treebank(TREEBANKS[code])])
    return [w for w in words if w.tag in TAGS and w.lemma and PART_MARKS.isdisjoint(w.lemma)]


def seen_forms(code: str) -> set[str]:
    """Those of the treebanks that the language's recipe trains on."""
    recipes = (tomllib.loads(path.read_text("utf-8")) for path in RECIPES.glob("fast-*.toml"))
    patterns = (
        pattern
        for recipe in recipes
        if recipe["language"] == code
        for source in recipe["sources"].values()
        if source["format"] == "treebank" and source.get("use") != "tune"
        for pattern in source["files"]
    )
    paths = (path for pattern in patterns for path in data_folder().glob(pattern))
    return {fold(word.form) for word in words_of(paths)}


def earlier_rules(pack: Path) -> Lemmatise:
    """As release 0.1.0 applied them."""
    words, rules = (
        json.loads(gzip.decompress((pack / f"{name}.json.gz").read_bytes()))
        for name in ("words", "lemmas")
    )
    restored = Vocabulary(words).restored
    return lambda form, tag: apply_rules(restored(fold(form)), rules[tag])


def peers(code: str, release: Path | None) -> dict[str, Lemmatise]:
    found: dict[str, Lemmatise] = {}
    if release and (pack := release / "src/ppattach/languages" / code / "pack").is_dir():
        found["release 0.1.0"] = earlier_rules(pack)
    if code in SUPPORTED_LANGUAGES:
        found["simplemma"] = lambda form, tag: fold(simplemma.lemmatize(form, code))
    return found


def accuracies(lemmatise: Lemmatise, words: list[Word], seen: set[str]) -> list[float]:
    right = {word for word in set(words) if lemmatise(word.form, word.tag) == word.lemma}
    unseen = [word for word in words if fold(word.form) not in seen]
    groups = [words, unseen, *([word for word in words if word.tag == tag] for tag in TAGS)]
    return [100 * sum(word in right for word in group) / len(group) for group in groups]


def main() -> None:
    options = argparse.ArgumentParser(description=__doc__)
    options.add_argument("--release", type=Path, help="a checkout of release 0.1.0")
    release = options.parse_args().release
    rows = []
    for code, name in TREEBANKS.items():
        profile = load_profile(code)
        if pack := find_pack(profile):
            words, seen = scored_words(code), seen_forms(code)
            systems = {"ppattach": FastParser(profile, pack).lemma} | peers(code, release)
            rows += [
                [name, len(words), system, *accuracies(lemmatise, words, seen)]
                for system, lemmatise in systems.items()
            ]
    print_table(["set", "words", "lemmas", "all", "unseen", "nouns", "verbs", "adjectives"], rows)


if __name__ == "__main__":
    main()
