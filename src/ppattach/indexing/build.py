"""One build: pieces, then shards, then the totals, and last of all the manifest."""

import hashlib
import logging
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import nullcontext, suppress
from pathlib import Path
from uuid import uuid4

from ppattach.errors import PpattachError
from ppattach.evidence.index import PARTS
from ppattach.evidence.parts import Part, seal
from ppattach.evidence.phrases.short import middles
from ppattach.indexing import existing
from ppattach.indexing.executors import Runner, runner
from ppattach.indexing.folder import claimed, discard, sweep
from ppattach.indexing.inputs import Inputs, edited
from ppattach.indexing.intake import as_sentences, intake, seen_lines
from ppattach.indexing.jobs import Count, Join
from ppattach.indexing.options import Options
from ppattach.indexing.piece import Recipe
from ppattach.indexing.report import Report
from ppattach.io.documents import Item, find_files
from ppattach.io.prose import PART
from ppattach.io.reading import BadDocument
from ppattach.io.treebanks import Annotated
from ppattach.packs.manifest import write_manifest
from ppattach.packs.model import NAMES, Model, find_model
from ppattach.packs.profile import Profile, load_profile
from ppattach.parsing.choosing import parser_for
from ppattach.streams import batched
from ppattach.text.counted import CountedWords
from ppattach.text.reader import Reader
from ppattach.version import VERSION

FAN_IN = 16  # pieces in a shard, and tables in one merge
_CHARACTERS_PER_WORD = 6

Progress = Callable[[str, int, int | None], None]  # a stage, its steps done, and their total


def build_index(
    corpus: Sequence[Path],
    language: str,
    folder: Path,
    options: Options,
    progress: Progress = lambda *_: None,
) -> Report:
    profile = load_profile(language)
    files = find_files(corpus, options.reading)
    with claimed(folder), runner(options.workers, options.scheduler) as run:
        if not (options.add or options.replace):
            existing.refuse_another_build(folder, files, profile, options)
        return _Build(folder.resolve(), profile, options, run, progress).make(files)


class _Build:
    def __init__(
        self, folder: Path, profile: Profile, options: Options, run: Runner, progress: Progress
    ) -> None:
        self.folder, self.profile, self.options = folder, profile, options
        self.run, self.progress = run, progress
        self.old = existing.extended(folder, profile, options) if options.add else None
        self.old_shards = [part.folder for part in self.old.shards] if self.old else []
        self.inputs = Inputs(self.old.manifest if self.old else {}, options.reading)
        self.piece_size = max(options.shard_words * _CHARACTERS_PER_WORD // FAN_IN, 1)
        self.makers = {} if options.phrases_only else existing.makers(self._model())
        self.recipe = self._recipe()
        self.salt = repr(self.recipe[2:])  # parts made by another recipe would give other counts

    def make(self, files: list[Path]) -> Report:
        seen = self._part(uuid4().hex) if self.options.dedupe else None
        old_seen = self.old.seen if self.old else None
        with seen_lines(seen, old_seen) if seen else nullcontext() as lines:
            items = self._new_items(files)
            if self.recipe.layout is None:
                items = as_sentences(items, Reader(self.profile), self.options.layout, lines)
            joins = self._count(items)
        self._join("sorting", joins, consume=True)
        added = Report.total(Report.load(join.folder) for join in joins)
        if not added.words and added.problems:
            raise PpattachError(added.problems[0])
        if not added.words and not self.old:
            raise PpattachError("the corpus is empty; give files with text in them")
        shards = self.old_shards + [join.folder for join in joins]
        report = Report.total(map(Report.load, shards))
        self._publish(shards, self._totals(shards), seen, report)
        return report

    def _model(self) -> Model:
        model = find_model(self.profile, self.options.model)
        parser_for(model)  # what it lacks is fetched or refused here, not in every worker
        return model

    def _recipe(self) -> Recipe:
        """Added text is counted by the old index's lists, or new entries would be partial."""
        profile, options, old = self.profile, self.options, self.old
        markers = between = None
        if not options.phrases_only:
            markers = existing.counted_markers(profile, old.manifest if old else None)
        if options.counts_only:
            between = old.middles() if old else sorted(middles(profile))
        # The workers find the sentences, unless they are needed here first.
        splits_here = options.dedupe or self.piece_size < PART
        return Recipe(
            language=profile.code if profile.is_built_in else str(profile.path.resolve()),
            model=options.model if options.model in NAMES else str(Path(options.model).resolve()),
            version=_digest(VERSION, profile.path.read_bytes(), self.makers),
            markers=markers,
            middles=between,
            counted=(old.words if old else CountedWords(profile)).lists,
            layout=None if splits_here else options.layout,
        )

    def _new_items(self, files: list[Path]) -> Iterator[Item]:
        """What the files hold, less what the old index has counted."""
        held = {file: self._held(file) if self.old else 0 for file in files}
        for file, characters in held.items():
            if characters is not None:
                yield from self.inputs.noting(file, intake(file, self.options.reading), characters)

    def _held(self, file: Path) -> int | None:
        """How many of the file's characters the old index holds; None for all."""
        overlap, logger = self.inputs.overlap(file), logging.getLogger("ppattach")
        if overlap.is_edited:
            raise edited(file)
        if overlap.is_whole:
            logger.warning("%s is in the index already, and is left out", file)
            return None
        if overlap.characters:
            logger.warning(
                "%s: its start is in the index already, and only the rest is added", file
            )
        return overlap.characters

    def _count(self, items: Iterable[Item]) -> list[Join]:
        """Count the pieces that are not on disk yet, and return the join of each shard."""
        joins: list[Join] = []

        def jobs() -> Iterator[Count]:
            for group in batched(batched(items, _size, self.piece_size), lambda _: 1, FAN_IN):
                start = len(self.old_shards) + len(joins)
                pieces = [
                    self._named(start, place, *map(_content, piece))
                    for place, piece in enumerate(group)
                ]
                joins.append(Join(self._named(*(piece.name for piece in pieces)), pieces))
                if not _is_done(joins[-1].folder):
                    yield from (
                        Count(f, self.recipe, piece)
                        for f, piece in zip(pieces, group, strict=True)
                        if not _is_done(f)
                    )

        words = 0
        for piece in self.run(jobs()):
            words += Report.load(piece).words
            self.progress("words counted", words, None)
        return joins

    def _join(self, stage: str, joins: list[Join], consume: bool) -> None:
        missing = {join.folder: join for join in joins if not _is_done(join.folder)}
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

    def _publish(self, shards: list[Path], totals: Path, seen: Path | None, report: Report) -> None:
        if self.options.counts_only:
            shards = [totals]  # nothing in them is needed again, not even to add more text
        if seen:
            seal(seen)
        kept = {*shards, totals, *([seen] if seen else [])}
        files = [file for part in kept for file in part.rglob("*") if file.is_file()]
        fields = {
            "language": self.profile.code,
            **self.options.settings,
            "layout": self.options.layout.value,
            "words": report.words,
            "sentences": report.sentences,
            "skipped": report.skipped,
            "shards": [shard.name for shard in shards],
            "totals": totals.name,
            "seen": seen and seen.name,
            "makers": self.makers,
            "markers": self.recipe.markers,
            "counted": self.recipe.counted,
            **self.inputs.fields(),
        }
        write_manifest(self.folder, "index", files, fields)
        sweep(self.folder, {part.name for part in kept})

    def _named(self, *contents: object) -> Path:
        return self._part(_digest(self.salt, *contents))

    def _part(self, name: str) -> Path:
        return self.folder / PARTS / name


def _digest(*contents: object) -> str:
    digest = hashlib.sha256()
    for content in contents:
        digest.update(str(content).encode(errors="replace") + b"\0")
    return digest.hexdigest()[:24]


def _is_done(folder: Path) -> bool:
    """A part that has been damaged since it was made is made again."""
    part = Part(folder)
    with suppress(PpattachError):
        if part.is_sealed:
            part.verify()
            return True
    discard(folder)
    return False


def _content(item: Item) -> str:
    return type(item).__name__ + (item.message if isinstance(item, BadDocument) else item.text)


def _size(item: Item) -> int:
    """In characters of text, of which CoNLL-U has one in eight."""
    if isinstance(item, BadDocument):
        return len(item.message)
    return len(item.text) // (8 if isinstance(item, Annotated) else 1) + 10
