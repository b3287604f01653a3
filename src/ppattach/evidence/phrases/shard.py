"""A suffix array over the word ids of a few million words, queried a batch at a time."""

from collections.abc import Iterator, Sequence
from functools import cached_property, lru_cache
from hashlib import blake2b
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from ppattach.evidence.parts import Checked, Part
from ppattach.evidence.phrases.query import MAX_WINDOW
from ppattach.evidence.triples import UNKNOWN, Ints
from ppattach.text.tokens import is_word

END = 0  # the id, and the hash, of a sentence's end
Term = tuple[int, ...]  # the hashes of its words


def word_hashes(words: Sequence[str]) -> Ints:
    """63 bits stand for a word, so a shard needs no list of strings. Punctuation is even."""
    digests = b"".join(
        blake2b(word.encode(errors="replace"), digest_size=8).digest() for word in words
    )
    hashes = np.frombuffer(digests, "<i8") & (2**63 - 2) | np.array(
        [is_word(w) for w in words], np.int64
    )
    return np.where([word == "" for word in words], END, hashes)


def write_shard(folder: Path, hashes: Ints, tokens: NDArray[np.uint32]) -> None:
    """`tokens` index `hashes`, which are sorted, and every sentence ends with END."""
    np.save(folder / "hashes.npy", hashes)
    np.save(folder / "tokens.npy", tokens)
    np.save(folder / "suffixes.npy", _sorted_suffixes(tokens, len(hashes)))
    np.save(
        folder / "firsts.npy",
        np.concatenate([[0], np.bincount(tokens, minlength=len(hashes)).cumsum()]),
    )


def _sorted_suffixes(tokens: NDArray[np.uint32], different: int) -> NDArray[np.uint32]:
    """The library sorts bytes. Three a word, not its four, save an eighth of the time."""
    from pydivsufsort import divsufsort

    if not len(tokens):
        return tokens
    width = (different.bit_length() + 7) // 8
    suffixes = divsufsort(tokens.astype(">u4").view(np.uint8).reshape(-1, 4)[:, -width:].flatten())
    return np.asarray(suffixes[suffixes % width == 0] // width, np.uint32)


class Shard:
    def __init__(self, part: Part) -> None:
        self._part = part
        self._hashes, self._tokens = part.array("hashes.npy"), part.array("tokens.npy")
        self._suffixes, self._firsts = part.array("suffixes.npy"), part.array("firsts.npy")

    def ids(self, hashes: Ints) -> Ints:
        places = np.minimum(self._hashes.search(hashes), len(self._hashes) - 1)
        return np.where(self._hashes[places] == hashes, places, UNKNOWN)

    def ranges(self, ids: Ints, lengths: Ints) -> tuple[Ints, Ints]:
        """Where each phrase's suffixes start and end. `ids` holds the phrases one after another."""
        offsets, ids = lengths.cumsum() - lengths, np.append(ids, UNKNOWN)
        missing = np.concatenate([[0], (ids == UNKNOWN).cumsum()])
        known = (lengths > 0) & (missing[offsets + lengths] == missing[offsets])
        firsts = ids[offsets] * known
        starts, ends = self._firsts[firsts] * known, self._firsts[firsts + 1] * known
        depth = 1
        while len(live := np.flatnonzero((lengths > depth) & (starts < ends))):
            wanted = ids[offsets[live] + depth]
            # Phrases that start alike are searched once, and in order, which spares the cache.
            _, chosen, copies = np.unique(starts[live] << 31 | wanted, True, True)
            lows, highs = self._narrow(
                starts[live[chosen]], ends[live[chosen]], depth, wanted[chosen]
            )
            starts[live], ends[live] = lows[copies], highs[copies]
            depth += 1
        return starts, ends

    def _narrow(self, lows: Ints, highs: Ints, depth: int, wanted: Ints) -> tuple[Ints, Ints]:
        """The part of each range whose word at `depth` is the wanted one."""
        starts = self._bisect(lows, highs, depth, wanted)
        is_there = self._words(np.minimum(starts, highs - 1), depth) == wanted
        return starts, self._bisect(
            starts + is_there, np.where(is_there, highs, starts), depth, wanted + 1
        )

    def _bisect(self, lows: Ints, highs: Ints, depth: int, wanted: Ints) -> Ints:
        """In each range, the first suffix whose word at `depth` is at least the wanted one."""
        tokens, suffixes = self._tokens.unchecked, self._suffixes.unchecked
        searched = live = np.flatnonzero(lows < highs)
        result, lows, highs, wanted = lows.copy(), lows[live], highs[live], wanted[live]
        first, last = lows, highs - 1
        while len(live):
            middles = (lows + highs) >> 1
            below = tokens.take(suffixes[middles] + depth, mode="clip") < wanted
            lows, highs = np.where(below, middles + 1, lows), np.where(below, highs, middles)
            result[live] = lows
            going = lows < highs
            live, lows, highs, wanted = live[going], lows[going], highs[going], wanted[going]
        # As in `Checked.search`, only the two suffixes that a search ends between must be sound.
        found = result[searched]
        self._words(np.concatenate([np.maximum(found - 1, first), np.minimum(found, last)]), depth)
        return result

    def _words(self, suffixes: Ints, depth: int) -> Ints:
        return self._tokens[self._suffixes[suffixes] + depth]

    def near(self, searches: Sequence[tuple[list[Term], int]]) -> Iterator[Ints]:
        """For each chain of terms and its window, where the first term starts a match."""
        terms = list(dict.fromkeys(term for chain, _ in searches for term in chain))
        hashes = np.array([word for term in terms for word in term], np.int64)
        found = self.ranges(self.ids(hashes), np.array([len(term) for term in terms], np.int64))
        ranges = dict(zip(terms, zip(*found, strict=True), strict=True))
        places = lru_cache(1024)(
            lambda term: np.sort(self._suffixes.between(*ranges[term])).astype(np.int64)
        )
        for chain, window in searches:
            if any(ranges[term][0] == ranges[term][1] for term in chain):
                yield np.zeros(0, np.int64)
            else:
                yield self._chained(
                    [places(term) for term in chain], [len(term) for term in chain], window
                )

    def _chained(self, places: list[Ints], sizes: list[int], window: int) -> Ints:
        """Work back from the last term, keeping the places that have a partner."""
        kept = places[-1]
        for index in reversed(range(len(places) - 1)):
            own, size, other_size = places[index], sizes[index], sizes[index + 1]
            if len(kept) and len(kept) * 4 < len(own):
                own = self._around(own, kept, window, size, other_size)
            kept = own[self._partnered(own, size, kept, other_size, window)] if len(kept) else kept
        return kept

    def _around(self, own: Ints, others: Ints, window: int, size: int, other_size: int) -> Ints:
        """Those of a common term's places that could be near a rare one's."""
        lows = np.searchsorted(self._ranks, self._ranks[others] - window - size)
        highs = np.searchsorted(self._ranks, self._ranks[others] + window + other_size, "right")
        return np.unique(own[_runs(np.searchsorted(own, lows), np.searchsorted(own, highs))])

    def _partnered(
        self, own: Ints, size: int, others: Ints, other_size: int, window: int
    ) -> NDArray[np.bool_]:
        """Only the closest partner on each side need be checked."""
        ranks = self._ranks
        after, before = (
            np.searchsorted(others, own + size),
            np.searchsorted(others, own - other_size, "right") - 1,
        )
        later, earlier = others[np.minimum(after, len(others) - 1)], others[before]
        ahead = (after < len(others)) & (ranks[later] - ranks[own + size - 1] <= window)
        behind = (before >= 0) & (ranks[own] - ranks[earlier + other_size - 1] <= window)
        partnered: NDArray[np.bool_] = ahead | behind
        return partnered

    @cached_property
    def _ranks(self) -> Ints:
        """Each token's place, in words. A sentence's end is wider than any window."""
        widths = self._hashes.between() & 1
        widths[END] = MAX_WINDOW + 1
        ranks: Ints = widths[self._tokens.between()].cumsum()
        return ranks

    def frequency(self, ids: Ints) -> int:
        return int((self._firsts[ids + 1] - self._firsts[ids]).sum())

    def places(self, ids: Ints) -> Ints:
        """Where any of these words stands, in order."""
        found = self._suffixes[_runs(self._firsts[ids], self._firsts[ids + 1])]
        return np.sort(found).astype(np.int64)

    @cached_property
    def sentence_ends(self) -> Ints:
        return self.places(np.array([END]))

    def tokens_of(self, numbers: Ints) -> Ints:
        """The word ids of these sentences, one after another, each with its END."""
        ends = self.sentence_ends
        return self._tokens[_runs(np.where(numbers, ends[numbers - 1] + 1, 0), ends[numbers] + 1)]

    def sentences(self, places: Ints) -> Iterator[str]:
        return map(self.sentence, np.unique(self.sentence_ends.searchsorted(places)))

    def sentence(self, number: int) -> str:
        start, end = self._offsets.between(number, number + 2).tolist()
        return self._part.read("text.bin", start, end - start).decode(errors="replace")

    @cached_property
    def _offsets(self) -> Checked:
        return self._part.array("offsets.npy")


def _runs(starts: Ints, ends: Ints) -> Ints:
    """The numbers from each start up to its end, one run after another."""
    sizes = ends - starts
    runs: Ints = np.repeat(ends - sizes.cumsum(), sizes) + np.arange(sizes.sum())
    return runs
