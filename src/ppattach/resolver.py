"""Text in, attachments out."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import nullcontext
from functools import partial
from itertools import chain, compress
from pathlib import Path
from typing import Any, Literal, TypeVar, overload

from ppattach.assembly import attachments
from ppattach.choice import Chooser
from ppattach.errors import PpattachError
from ppattach.evidence.opening import Evidence, Location
from ppattach.evidence.rules import Pins, read_pins
from ppattach.io.documents import whole_documents
from ppattach.io.files import check_text
from ppattach.io.reading import Reading
from ppattach.methods.cascade import cascade
from ppattach.methods.catalogue import Catalogue
from ppattach.methods.decisions import Decisions, settle
from ppattach.methods.rule_effects import RuleEffect, RuleEffects, without_rules
from ppattach.methods.rules import rules as apply_rules
from ppattach.methods.verdict import Settings
from ppattach.packs.model import FAST, find_model
from ppattach.packs.profile import load_profile
from ppattach.parsing.choosing import parser_for
from ppattach.parsing.parser import Parser
from ppattach.phrases.finding import find_phrases, word_order
from ppattach.records.attachment import Attachment, Attachments
from ppattach.records.batch import Batch
from ppattach.records.choices import Choice, Head
from ppattach.records.document import Document
from ppattach.records.parse import Tree
from ppattach.records.phrases import Phrases
from ppattach.records.sentence import Sentence
from ppattach.streams import batched, collector_paused
from ppattach.text.blocks import Layout
from ppattach.text.documents import sentences_of
from ppattach.text.reader import Reader

Context = TypeVar("Context")

BATCH_WORDS = 20_000
REMOTE_BATCH_WORDS = 500_000  # a service is told of the whole job, to say how long it will take


class Resolver:
    """Made by `load`. One resolver may serve several threads."""

    def __init__(
        self,
        parser: Parser,
        catalogue: Catalogue,
        method: str,
        min_confidence: float = 0.0,
        pins: Pins | None = None,
    ) -> None:
        if not 0 <= min_confidence <= 1:
            raise PpattachError("the minimum confidence must be from 0 to 1")
        self.parser, self.method, self.min_confidence = parser, method, min_confidence
        self.evidence, self.order = catalogue.evidence, catalogue.order
        self.profile = self.evidence.profile
        self.reader = Reader(self.profile)
        self._catalogue, self._pins = catalogue, pins or {}
        self._stages = {task: catalogue.stages(method, task) for task in ("text", "choose")}
        # A service is not asked about a phrase that a rule has decided.
        self.effects = RuleEffects(self._pins, "structure" if self.evidence.remote else method)

    def using(self, method: str) -> "Resolver":
        """Another method over the same loaded parser and evidence."""
        return Resolver(self.parser, self._catalogue, method, self.min_confidence, self._pins)

    def __call__(self, text: str, *, lines: bool = False, wrapped: bool = False) -> Attachments:
        """The attachments of a text. `lines` and `wrapped` force a reading of its line breaks."""
        return Attachments(self.resolve(self.sentences(text, Layout.of(lines, wrapped))))

    @overload
    def pipe(
        self,
        texts: Iterable[str],
        *,
        as_tuples: Literal[False] = False,
        lines: bool = False,
        wrapped: bool = False,
    ) -> Iterator[Attachments]: ...

    @overload
    def pipe(
        self,
        texts: Iterable[tuple[str, Context]],
        *,
        as_tuples: Literal[True],
        lines: bool = False,
        wrapped: bool = False,
    ) -> Iterator[tuple[Attachments, Context]]: ...

    def pipe(
        self,
        texts: Iterable[Any],
        *,
        as_tuples: bool = False,
        lines: bool = False,
        wrapped: bool = False,
    ) -> Iterator[Any]:
        """The attachments of each text. Texts are read only as they are needed, in batches.

        With `as_tuples`, each text comes with a context, which comes back beside its attachments.
        """
        if isinstance(texts, str):
            raise PpattachError("pipe takes several texts; for one, call the resolver itself")
        layout = Layout.of(lines, wrapped)
        pairs = (_with_context(item, place, as_tuples) for place, item in enumerate(texts))
        for batch in batched(pairs, lambda pair: len(pair[0]) // 6 + 1, self.batch_words):
            groups = [sentences_of([Document(text)], self.reader, layout) for text, _ in batch]
            for found, (_, context) in zip(self.resolve_groups(groups), batch, strict=True):
                yield (found, context) if as_tuples else found

    def read(
        self,
        *paths: str | Path,
        input_format: str | None = None,
        encoding: str | None = None,
        text_field: str = Reading.text_field,
        id_field: str = Reading.id_field,
        lines: bool = False,
        wrapped: bool = False,
    ) -> Attachments:
        """The attachments of the documents in files and folders, as the command gives them."""
        reading = Reading(input_format, encoding, text_field, id_field)
        documents = whole_documents(list(map(Path, paths)), reading)
        sentences = sentences_of(documents, self.reader, Layout.of(lines, wrapped))
        return Attachments(self.resolve(sentences))

    def parse(self, text: str, *, lines: bool = False, wrapped: bool = False) -> list[Tree]:
        """The sentences, each with the tree that its attachments are read from."""
        batches = self.batches(self.sentences(text, Layout.of(lines, wrapped)))
        return [tree for batch in batches for tree in self.decide(self.find(batch)).parse.trees()]

    def choose(self, heads: Sequence[Head], marker: str, noun: str) -> Attachment:
        """Pick among heads that the caller has found, given in the order of the sentence."""
        return self.choose_all([(heads, marker, noun)])[0]

    def choose_all(self, choices: Iterable[Choice]) -> list[Attachment]:
        chooser = Chooser(self.profile, self.parser, self.evidence.pack_relations)
        batches = batched(choices, lambda _: 8, self.batch_words)
        decided = (self.decide(chooser.phrases(batch), "choose") for batch in batches)
        return [found for decisions in decided for [found] in attachments(decisions)]

    def rule_effects(self) -> list[RuleEffect]:
        """What each rule has decided and overturned so far, the most overturning first."""
        return self.effects.listed()

    # The stages, for the other fronts.

    def sentences(self, text: str, layout: Layout = Layout.AUTO) -> Iterator[Sentence]:
        return sentences_of([Document(_checked(text, "the text"))], self.reader, layout)

    def batches(self, sentences: Iterable[Sentence]) -> Iterator[Batch]:
        return map(Batch, batched(sentences, _size, self.batch_words))

    def find(self, batch: Batch) -> Phrases:
        return find_phrases(self.parser(batch), self.order)

    def decide(self, phrases: Phrases, task: str = "text") -> Decisions:
        stages, least = self._stages[task], self.min_confidence
        if not self._pins:
            return settle(phrases, cascade(phrases, stages, least))
        verdicts = cascade(phrases, [partial(apply_rules, pins=self._pins), *stages], least)
        decisions = settle(phrases, verdicts)
        if self.effects.rival != self.method:
            stages = self._catalogue.stages(self.effects.rival, task)
        self.effects.compare(decisions, without_rules(phrases, verdicts, stages, least))
        return decisions

    def resolve(self, sentences: Iterable[Sentence]) -> Iterator[Attachment]:
        for batch in self.batches(sentences):
            yield from chain.from_iterable(self.attachments(batch))

    def resolve_groups(self, groups: Sequence[Iterable[Sentence]]) -> list[Attachments]:
        """The attachments of each group of sentences. Small groups share a batch."""
        results = [Attachments() for _ in groups]
        owned = ((s, result) for group, result in zip(groups, results, strict=True) for s in group)
        for pairs in batched(owned, lambda pair: _size(pair[0]), self.batch_words):
            batch = Batch(sentence for sentence, _ in pairs)
            for (_, result), found in zip(pairs, self.attachments(batch), strict=True):
                result += found
        return results

    def attachments(self, batch: Batch) -> list[list[Attachment]]:
        """For each sentence. One that has no marker is not even parsed."""
        sees_all = not self.parser.reads_raw_text  # it must see raw text, to refuse it
        wanted = [sees_all or self.order.may_have_phrases(s.forms) for s in batch.sentences]
        if not all(wanted):
            batch = Batch(compress(batch.sentences, wanted))
        # A batch makes many records and no cycles, so collecting would waste a sixth of the time.
        with nullcontext() if self.evidence.remote else collector_paused():
            found = iter(attachments(self.decide(self.find(batch))))
        return [next(found) if is_wanted else [] for is_wanted in wanted]

    @property
    def batch_words(self) -> int:
        return REMOTE_BATCH_WORDS if self.evidence.remote else BATCH_WORDS


def _size(sentence: Sentence) -> int:
    """In words, with something for a huge word or an empty sentence."""
    return len(sentence.forms) + len(sentence.text) // 100 + 1


def _with_context(item: Any, position: int, as_tuples: bool) -> tuple[str, object]:
    place = f"the text at position {position}"
    if not as_tuples:
        return _checked(item, place), None
    if not isinstance(item, tuple | list) or len(item) != 2:
        raise PpattachError(f"the item at position {position} is not a (text, context) pair")
    return _checked(item[0], place), item[1]


def _checked(text: object, place: str) -> str:
    if not isinstance(text, str):
        raise PpattachError(
            f"{place} is {text!r:.40}, not a string; drop missing values, or fill them with ''"
        )
    check_text(text, place)
    return text


def load(
    language: str | Path,
    *,
    model: str | Path = FAST,
    method: str = "combined",
    evidence: Location | Sequence[Location] | None = None,
    min_confidence: float = 0.0,
    dictionary: Location | None = None,
    english_evidence: Location | None = None,
    rules: Location | None = None,
    threshold: float = Settings.threshold,
    require_both: bool = Settings.require_both,
    lemmas: bool = Settings.lemmas,
    window: int = Settings.window,
) -> Resolver:
    """A resolver for a language's code or the path of a profile: see docs/python.md."""
    profile = load_profile(language)
    packs = find_model(profile, model)
    named = [evidence] if isinstance(evidence, str | Path) else evidence or []
    sources = Evidence(profile, packs.fast, named, dictionary, english_evidence)
    pins = read_pins(Path(rules), profile) if rules else None
    settings = Settings(threshold, require_both, lemmas, window)
    catalogue = Catalogue(packs, sources, word_order(profile), settings)
    return Resolver(parser_for(packs), catalogue, method, min_confidence, pins)
