"""Counts the corpora with the product's own indexer, and packs the tables."""

import json
import logging
import os
from pathlib import Path

import numpy as np

from ppattach.evidence.index import PHRASES, RELATIONS, Index
from ppattach.evidence.relations.table import PARSED, SINGLE
from ppattach.evidence.triples import ANY, Triples, ids_of, keys_of
from ppattach.indexing.build import build_index
from ppattach.indexing.options import Options
from ppattach.io.files import read_lines
from ppattach.packs.profile import load_profile
from ppattach.text.blocks import Layout
from training.data import RECIPES, corpora, work_folder
from training.pack import pack_folder, seal, write_record
from training.spelling import modernised


def count_phrases(code: str) -> None:
    _index(code, PHRASES, _texts(code, PHRASES, None), phrases_only=True)


def count_relations(code: str) -> None:
    _index(code, RELATIONS, _texts(code, RELATIONS, RECIPES[code].parsed_words), phrases_only=False)


def _texts(code: str, purpose: str, limit: int | None) -> list[Path]:
    """Each corpus in today's spelling; past the limit, evenly spread paragraphs of it."""
    paths = [work_folder(code) / f"{purpose}-{corpus.stem}" for corpus in corpora(code)]
    for corpus, path in zip(corpora(code), paths, strict=True):
        if not path.exists():
            lines = list(dict.fromkeys(read_lines(corpus)) if limit else read_lines(corpus))
            share = limit / sum(line.count(" ") + 1 for line in lines) if limit else 1
            text = "".join(line for i, line in enumerate(lines) if i * share % 1 < share)
            path.write_text(modernised(text) if code == "es" else text, encoding="utf-8")
    return paths


def _index(code: str, name: str, texts: list[Path], phrases_only: bool) -> None:
    folder = work_folder(code) / f"{name}-index"
    if not (folder / "index.json").exists():
        workers = int(os.environ.get("PPATTACH_WORKERS", 0)) or None
        report = build_index(
            texts,
            code,
            folder,
            Options(
                layout=Layout.LINES,
                replace=True,
                phrases_only=phrases_only,
                counts_only=True,
                workers=workers,
            ),
        )
        logging.info("%s: %s of %d words", code, name, report.words)


def pack_tables(code: str) -> None:
    recipe = RECIPES[code]
    phrases, relations = (
        Index(work_folder(code) / f"{name}-index", load_profile(code)).table(name)
        for name in (PHRASES, RELATIONS)
    )
    _pack(phrases, phrases.counts[:, 0] >= recipe.phrase_cutoff, pack_folder(code) / "phrases.npz")
    # A triple stays whole, with all three of its counts, or goes.
    attested = (
        np.maximum(relations.counts[:, PARSED], relations.counts[:, SINGLE])
        if recipe.relation_cutoff > 1
        else relations.counts.max(1)
    )
    _pack(relations, attested >= recipe.relation_cutoff, pack_folder(code) / "relations.npz")
    write_record(
        code, "cutoffs.json", {"phrases": recipe.phrase_cutoff, "relations": recipe.relation_cutoff}
    )
    seal(code)


def _pack(table: Triples, kept: np.ndarray, path: Path) -> None:
    """The inverse of `Triples.load_packed`."""
    heads, links, nouns = ids_of(table.keys[kept])
    used, ids = np.unique(np.concatenate([[ANY], heads, nouns]), return_inverse=True)
    keys = keys_of(ids[1 : len(heads) + 1], links, ids[len(heads) + 1 :])
    names = json.dumps(
        {"words": [table.words[word] for word in used], "links": table.links}
    ).encode()
    steps = np.diff(keys, prepend=0).astype("<i8")[:, None].view(np.uint8)
    counts = table.counts[kept].astype("<u4").view(np.uint8)
    np.savez_compressed(
        path, names=np.frombuffer(names, np.uint8), steps=steps.T.copy(), counts=counts.T.copy()
    )
    logging.info("%s: %d rows, %.1f MB", path, len(keys), path.stat().st_size / 1e6)
