"""The phrase index beside tantivy, on the same tokens and the same queries."""

import random
import sys
import time
from collections import defaultdict
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import tantivy

from benchmarks.common import print_machine, print_table, write_sample
from ppattach.evidence.index import SHARD_WORDS, PhraseIndex
from ppattach.evidence.parts import Part, seal
from ppattach.evidence.phrases.query import Query
from ppattach.evidence.phrases.shard import word_hashes, write_shard
from ppattach.io.files import read_lines
from ppattach.packs.profile import load_profile
from ppattach.text.counted import CountedWords

WORDS, QUERIES, PEER_QUERIES = 10_000_000, 100_000, 10_000
WORDS_OF = CountedWords(load_profile("es"))


def build_ours(lines: list[list[str]], folder: Path) -> PhraseIndex:
    shards = -(-WORDS // SHARD_WORDS)
    for shard in range(shards):
        ids = defaultdict(count(1).__next__, {"": 0})
        tokens = np.fromiter(
            (ids[word] for line in lines[shard::shards] for word in (*line, "")), np.uint32
        )
        hashes, places = np.unique(word_hashes(list(ids)), return_inverse=True)
        (folder / str(shard)).mkdir()
        write_shard(folder / str(shard), hashes, places.astype(np.uint32)[tokens])
        seal(folder / str(shard))
    return PhraseIndex([Part(folder / str(shard)) for shard in range(shards)], "ours", WORDS_OF)


def build_peer(lines: list[list[str]], folder: Path) -> tantivy.Index:
    schema = tantivy.SchemaBuilder()
    schema.add_text_field("text", tokenizer_name="whitespace")
    (folder / "peer").mkdir()
    index = tantivy.Index(schema.build(), str(folder / "peer"))
    writer = index.writer(num_threads=1)
    for line in lines:
        writer.add_document(tantivy.Document(text=" ".join(line)))
    writer.commit()
    writer.wait_merging_threads()
    index.reload()
    return index


def peer_counts(index: tantivy.Index, phrases: list[str]) -> list[int]:
    searcher = index.searcher()
    queries = (
        tantivy.Query.phrase_query(index.schema, "text", phrase.split()) for phrase in phrases
    )
    return [searcher.search(query, 1, count=True).count for query in queries]


def sample_phrases(lines: list[list[str]]) -> list[str]:
    """Three or four words from the text; in every other phrase the last is replaced."""
    rng, long, phrases = random.Random(0), [line for line in lines if len(line) > 4], []
    while len(phrases) < QUERIES:
        line = rng.choice(long)
        start = rng.randrange(len(line) - 4)
        words = line[start : start + rng.choice((3, 4))]
        if len(phrases) % 2:
            words[-1] = rng.choice(rng.choice(long))
        if "".join(words).isalpha():
            phrases.append(" ".join(words))
    return phrases


def timed(work, *arguments):
    started = time.process_time()
    return work(*arguments), time.process_time() - started


def main() -> None:
    print_machine()
    with TemporaryDirectory() as name:
        folder = Path(name)
        lines = [
            list(map(sys.intern, WORDS_OF(line)))
            for line in read_lines(write_sample("es", WORDS, folder / "text"))
        ]
        phrases = sample_phrases(lines)
        (ours, our_build), (peer, peer_build) = (
            timed(build_ours, lines, folder),
            timed(build_peer, lines, folder),
        )
        counts, our_time = timed(lambda: ours.counts([Query((phrase,)) for phrase in phrases]))
        documents, peer_time = timed(peer_counts, peer, phrases[:PEER_QUERIES])
    if any(bool(a) != bool(b) or a < b for a, b in zip(counts, documents, strict=False)):
        sys.exit("the two engines disagree")
    rates = QUERIES / our_time, PEER_QUERIES / peer_time
    rows = [
        ["build, CPU seconds", our_build, peer_build, our_build / peer_build],
        ["phrases a CPU second", *map(round, rates), rates[0] / rates[1]],
    ]
    print_table([f"{WORDS:,} words", "ppattach", "tantivy", "ratio"], rows)


if __name__ == "__main__":
    main()
