"""Counts the corpora with the product's own indexer, and packs the tables."""

import logging
from collections.abc import Container
from dataclasses import replace
from pathlib import Path

import numpy as np

from ppattach.evidence.dictionary import Entries, read_dictionary
from ppattach.evidence.index import PHRASES, RELATIONS, Index
from ppattach.evidence.relations.table import NOUN, PARSED, SINGLE, VERB, RelationCounts
from ppattach.evidence.triples import ANY, Triples
from ppattach.indexing.build import build_index
from ppattach.indexing.options import Options
from ppattach.packs.profile import Profile
from ppattach.text.blocks import Layout
from ppattach.train.fast.corpora import Corpora
from ppattach.train.fast.settings import Tables

logger = logging.getLogger(__name__)


def count_phrases(corpora: Corpora, profile: Profile, settings: Tables, folder: Path) -> None:
    texts = _write_texts(corpora, None, folder / "texts")
    table = _counted(PHRASES, texts, profile, Options(phrases_only=True), folder / "index")
    table.save_packed(folder / "phrases.npz", table.counts[:, 0] >= settings.phrase_cutoff)


def count_relations(
    corpora: Corpora, profile: Profile, settings: Tables, parser: Path, folder: Path
) -> None:
    texts = _write_texts(corpora, settings.parsed_words, folder / "texts")
    table = _counted(RELATIONS, texts, profile, Options(model=str(parser)), folder / "index")
    # A triple stays whole, with all three of its counts, or goes.
    columns = table.counts[:, [PARSED, SINGLE]] if settings.relation_cutoff > 1 else table.counts
    table.save_packed(folder / "relations.npz", columns.max(1) >= settings.relation_cutoff)


def _write_texts(corpora: Corpora, limit: int | None, folder: Path) -> list[Path]:
    """Each corpus in today's spelling. Past the limit, evenly spread paragraphs, none twice."""
    folder.mkdir(exist_ok=True)
    paths = [folder / f"{number}.txt" for number in range(len(corpora.texts))]
    for paragraphs, path in zip(corpora.texts, paths, strict=True):
        if limit:
            paragraphs = list(dict.fromkeys(paragraphs))
            share = limit / max(sum(text.count(" ") + 1 for text in paragraphs), 1)
            paragraphs = [text for n, text in enumerate(paragraphs) if n * share % 1 < share]
        path.write_text("".join(f"{text}\n\n" for text in paragraphs), encoding="utf-8")
    return paths


def _counted(
    name: str, texts: list[Path], profile: Profile, options: Options, folder: Path
) -> Triples:
    options = replace(options, layout=Layout.WRAPPED, counts_only=True, replace=True)
    report = build_index(texts, str(profile.path), folder, options, _Progress(name))
    logger.info("%s: counted in %s words", name, f"{report.words:,}")
    return Index(folder, profile).table(name)


class _Progress:
    """A line for each million words."""

    def __init__(self, name: str) -> None:
        self._name, self._millions = name, 0

    def __call__(self, _: str, done: int, total: int | None) -> None:
        if total is None and done // 1_000_000 > self._millions:
            self._millions = done // 1_000_000
            logger.info("%s: %d million words", self._name, self._millions)


def translations(dictionary: Path, words: Container[str], english: RelationCounts) -> Entries:
    """For the pack's words: each translation's share, by its weight and its English frequency."""
    entries, table, shares = read_dictionary(dictionary).entries, english.table, {}
    for word_class in (NOUN, VERB):
        own = {lemma: found for lemma, found in entries[word_class].items() if lemma in words}
        names = sorted({word for found in own.values() for word in found})
        counts = table.lookup(PARSED, table.word_ids(names), table.link_ids([word_class]), ANY)
        uses = dict(zip(names, np.power(counts, 0.25).tolist(), strict=True))
        merits = {
            lemma: {word: weight * uses[word] for word, weight in found.items() if uses[word]}
            for lemma, found in own.items()
        }
        shares[word_class] = {lemma: _shares(found) for lemma, found in merits.items() if found}
    return shares


def _shares(merits: dict[str, float]) -> dict[str, float]:
    return {word: round(merit / sum(merits.values()), 2) for word, merit in merits.items()}
