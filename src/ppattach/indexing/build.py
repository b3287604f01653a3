"""One build: pieces, then shards, then the totals, and last of all the manifest."""

import hashlib
import json
import shutil
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing, nullcontext
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any
from uuid import uuid4

from ppattach.errors import PpattachError
from ppattach.evidence.index import PARTS, SHARD_WORDS, Index
from ppattach.indexing.executors import Runner, runner
from ppattach.indexing.folder import claimed, discard, sweep
from ppattach.indexing.intake import SeenLines, as_sentences, intake, new_files
from ppattach.indexing.jobs import Count, Join
from ppattach.indexing.piece import Recipe
from ppattach.indexing.report import Report
from ppattach.io.documents import Item, find_files
from ppattach.io.prose import PART
from ppattach.io.reading import BadDocument, Reading
from ppattach.io.treebanks import Annotated
from ppattach.packs.manifest import write_manifest
from ppattach.packs.profile import Profile, built_in, load_profile
from ppattach.streams import batched
from ppattach.text.blocks import Layout
from ppattach.text.counted import CountedWords
from ppattach.text.reader import Reader
from ppattach.version import VERSION

FAN_IN = 16  # pieces in a shard, and tables in one merge
_CHARACTERS_PER_WORD = 6
_SEEN = "lines.sqlite"


@dataclass(frozen=True)
class Options:
    reading: Reading = field(default_factory=Reading)
    layout: Layout = Layout.AUTO
    phrases_only: bool = False
    counts_only: bool = False
    dedupe: bool = False
    add: bool = False
    shard_words: int = SHARD_WORDS
    workers: int | None = None
    scheduler: str | None = None


Progress = Callable[[str, int, int | None], None]  # a stage, its steps done, and their total


def build_index(
    corpus: Sequence[Path],
    language: str,
    folder: Path,
    options: Options,
    progress: Progress = lambda *_: None,
) -> Report:
    profile = load_profile(language)
    files = find_files(corpus, options.reading, outside=folder)
    with claimed(folder), runner(options.workers, options.scheduler) as run:
        return _Build(folder.resolve(), profile, language, options, run, progress).make(files)


class _Build:
    def __init__(
        self,
        folder: Path,
        profile: Profile,
        language: str,
        options: Options,
        run: Runner,
        progress: Progress,
    ) -> None:
        self.folder, self.profile, self.options, self.run, self.progress = (
            folder,
            profile,
            options,
            run,
            progress,
        )
        language = (
            language.lower() if language.lower() in built_in() else str(Path(language).resolve())
        )
        self.settings = {
            name: getattr(options, name) for name in ("phrases_only", "counts_only", "dedupe")
        }
        self.old = self._extended() if options.add else {"shards": [], "inputs": [], "seen": None}
        counted = CountedWords(profile, self.old.get("counted")).lists
        self.piece_size = max(options.shard_words * _CHARACTERS_PER_WORD // FAN_IN, 1)
        # The workers find the sentences, unless they are needed here first.
        layout = None if options.dedupe or self.piece_size < PART else options.layout
        self.recipe = Recipe(
            language, not options.phrases_only, not options.counts_only, counted, layout
        )
        self.sizes = self._finished_sizes()
        # Parts made by another release, pack or profile would give other counts.
        files = [
            profile.path,
            *([] if options.phrases_only else profile.folder.glob("pack/pack.json")),
        ]
        makers = (file.read_bytes() for file in files)
        self.salt = repr((VERSION, *makers, self.recipe[1:]))

    def make(self, files: list[Path]) -> Report:
        inputs = new_files(files, self.old["inputs"])
        seen = self._seen_lines()
        with closing(SeenLines(seen / _SEEN)) if seen else nullcontext() as lines:
            items = intake(inputs, self.options.reading)
            if self.recipe.layout is None:
                items = as_sentences(items, Reader(self.profile), self.options.layout, lines)
            joins = self._count(items)
        self._join("sorting", joins, consume=True)
        shards = [self._part(name) for name in self.old["shards"]] + [join.folder for join in joins]
        report = Report.total(Report.load(shard) for shard in shards)
        if not report.words:
            raise PpattachError(
                report.problems[0]
                if report.problems
                else "the corpus is empty; give files with text in them"
            )
        self._publish(
            shards, self._totals(shards), seen, [*self.old["inputs"], *inputs.values()], report
        )
        return report

    def _count(self, items: Iterable[Item]) -> list[Join]:
        """Count the pieces that are not on disk yet, and return the join of each shard."""
        joins: list[Join] = []

        def jobs() -> Iterator[Count]:
            for group in batched(batched(items, _size, self.piece_size), lambda _: 1, FAN_IN):
                start = len(self.old["shards"]) + len(joins)
                pieces = [
                    self._named(start, place, *map(_content, piece))
                    for place, piece in enumerate(group)
                ]
                joins.append(Join(self._named(*(piece.name for piece in pieces)), pieces))
                if not self._is_done(joins[-1].folder):
                    yield from (
                        Count(f, self.recipe, piece)
                        for f, piece in zip(pieces, group, strict=True)
                        if not f.exists()
                    )

        words = 0
        for piece in self.run(jobs()):
            words += Report.load(piece).words
            self.progress("words counted", words, None)
        return joins

    def _join(self, stage: str, joins: list[Join], consume: bool) -> None:
        missing = {join.folder: join for join in joins if not self._is_done(join.folder)}
        for done, folder in enumerate(self.run(missing.values()), 1):
            for part in missing[folder].parts if consume else ():
                discard(part)
            self.progress(stage, done, len(missing))

    def _totals(self, parts: list[Path]) -> Path:
        """Merge the tables, a few at a time, until one part holds them all."""
        while len(parts) > 1:
            joins = [
                Join(self._named(*(part.name for part in group)), group)
                for group in batched(parts, lambda _: 1, FAN_IN)
            ]
            self._join("merging", joins, consume=False)
            parts = [join.folder for join in joins]
        return parts[0]

    def _publish(
        self, shards: list[Path], totals: Path, seen: Path | None, inputs: list[str], report: Report
    ) -> None:
        if self.options.counts_only:
            shards = [totals]  # nothing in them is needed again, not even to add more text
        kept = {*shards, totals, *([seen] if seen else [])}
        files = [file for part in kept for file in part.rglob("*") if file.is_file()]
        parts = {
            "shards": [shard.name for shard in shards],
            "totals": totals.name,
            "seen": seen and seen.name,
            "counted": self.recipe.counted,
        }
        sizes = {"words": report.words, "sentences": report.sentences, "skipped": report.skipped}
        write_manifest(
            self.folder,
            "index",
            files,
            {"language": self.profile.code, **self.settings, **sizes, **parts, "inputs": inputs},
        )
        sweep(self.folder, {part.name for part in kept})

    def _extended(self) -> dict[str, Any]:
        manifest = Index(self.folder, self.profile).manifest
        for name, value in self.settings.items():
            if manifest.get(name) != value:
                flag = "--" + name.replace("_", "-")
                raise PpattachError(
                    f"{self.folder} was built {'without' if value else 'with'} {flag}; "
                    "--add needs the same options"
                )
        return manifest

    def _seen_lines(self) -> Path | None:
        """A copy, so that a killed build leaves the index's own as it was."""
        if not self.options.dedupe:
            return None
        (part := self._part(uuid4().hex)).mkdir()
        if self.old["seen"]:
            shutil.copyfile(self._part(Path(self.old["seen"]).name) / _SEEN, part / _SEEN)
        return part

    def _finished_sizes(self) -> dict[str, int]:
        try:
            return dict(json.loads((self.folder / "index.json").read_bytes())["files"])
        except (OSError, ValueError, KeyError, TypeError):
            return {}

    def _is_done(self, part: Path) -> bool:
        """A part of the old index that has been damaged since is made again."""
        listed = (
            (self.folder / name, size)
            for name, size in self.sizes.items()
            if name.startswith(f"{PARTS}/{part.name}/")
        )
        if any(not file.is_file() or file.stat().st_size != size for file, size in listed):
            discard(part)
        return part.exists()

    def _named(self, *contents: object) -> Path:
        digest = hashlib.sha256(self.salt.encode())
        for content in contents:
            digest.update(str(content).encode(errors="replace") + b"\0")
        return self._part(digest.hexdigest()[:24])

    def _part(self, name: str) -> Path:
        return self.folder / PARTS / name


def _content(item: Item) -> str:
    return type(item).__name__ + (item.message if isinstance(item, BadDocument) else item.text)


def _size(item: Item) -> int:
    """In characters of text, of which CoNLL-U has one in eight."""
    if isinstance(item, BadDocument):
        return len(item.message)
    return len(item.text) // (8 if isinstance(item, Annotated) else 1) + 10
