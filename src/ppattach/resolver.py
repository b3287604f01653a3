"""Text in, attachments out."""

import io
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from itertools import groupby
from pathlib import Path

from ppattach.assembly import assemble
from ppattach.choice import Choice, Head, questions_of
from ppattach.errors import PpattachError
from ppattach.evidence.opening import Evidence, Location
from ppattach.evidence.rules import read_pins
from ppattach.io.files import check_text
from ppattach.methods.cascade import cascade
from ppattach.methods.catalogue import Catalogue
from ppattach.methods.rules import rules as apply_rules
from ppattach.methods.verdict import Method, Question, Settings
from ppattach.packs.profile import load_profile
from ppattach.parsing.analyser import Analyser
from ppattach.records.attachment import Attachment, Attachments
from ppattach.records.sentence import Sentence
from ppattach.streams import batched
from ppattach.text.reader import Reader

BATCH_WORDS = 20_000
REMOTE_BATCH_WORDS = 500_000  # a service is told of the whole job, to say how long it will take


class Resolver:
    """Made by `load`. One resolver may serve several threads."""

    def __init__(
        self, catalogue: Catalogue, method: str, min_confidence: float, pinned: Sequence[Method]
    ) -> None:
        if not 0 <= min_confidence <= 1:
            raise PpattachError("the minimum confidence must be from 0 to 1")
        self.method, self.min_confidence = method, min_confidence
        self.analyser, self.evidence, self.profile = (
            catalogue.analyser,
            catalogue.evidence,
            catalogue.analyser.profile,
        )
        self.reader = Reader(self.profile)
        self._catalogue, self._pinned = catalogue, pinned
        self._stages = {
            task: [*pinned, *catalogue.stages(method, task)] for task in ("text", "choose")
        }

    def using(self, method: str) -> "Resolver":
        """Another method over the same loaded network and evidence."""
        return Resolver(self._catalogue, method, self.min_confidence, self._pinned)

    def __call__(self, text: str, *, lines: bool = False) -> Attachments:
        """The attachments of a text. With `lines`, each line is one sentence."""
        return Attachments(self.resolve(self.sentences(text, lines=lines)))

    def pipe(self, texts: Iterable[str]) -> Iterator[Attachments]:
        """The attachments of each text. Texts are read only as they are needed, in batches."""
        if isinstance(texts, str):
            raise PpattachError("pipe takes several texts; for one, call the resolver itself")
        for batch in batched(texts, lambda text: len(text) // 6 + 1, self.batch_words):
            yield from self.resolve_groups(list(map(self.sentences, batch)))

    def choose(self, heads: Sequence[Head], marker: str, noun: str) -> Attachment:
        """Pick among heads that the caller has found, given in the order of the sentence."""
        return self.choose_all([(heads, marker, noun)])[0]

    def choose_all(self, choices: Sequence[Choice]) -> list[Attachment]:
        return self.decide(
            questions_of(choices, self.analyser, self.evidence.pack_relations), "choose"
        )

    def parse(self, text: str) -> list[Sentence]:
        """The sentences, with every word's lemma, tag, features and labelled head."""
        sentences = list(self.sentences(text))
        for batch in self.batches(sentences):
            self.analyser.parse(batch)
        return sentences

    def sentences(self, text: str, *, lines: bool = False) -> Iterator[Sentence]:
        check_text(text, "the text")
        read = self.reader.lines if lines else self.reader.prose
        for number, sentence in enumerate(read(io.StringIO(text, newline=""), "the text")):
            sentence.number = number
            yield sentence

    def resolve(self, sentences: Iterable[Sentence]) -> Iterator[Attachment]:
        for batch in self.batches(sentences):
            yield from self.decide(self.analyse(batch))

    def resolve_groups(self, groups: Sequence[Iterable[Sentence]]) -> list[Attachments]:
        """The attachments of each group. Small groups share a batch."""
        results = [Attachments() for _ in groups]
        owned = (
            (sentence, result)
            for group, result in zip(groups, results, strict=True)
            for sentence in group
        )
        for batch in batched(owned, lambda pair: _size(pair[0]), self.batch_words):
            owners = {id(sentence): result for sentence, result in batch}
            questions = self.analyse([sentence for sentence, _ in batch])
            for question, attachment in zip(questions, self.decide(questions), strict=True):
                owners[id(question.sentence)].append(attachment)
        return results

    def analyse(self, sentences: Sequence[Sentence]) -> list[Question]:
        self.analyser.parse(sentences)
        return [
            Question(sentence, phrase)
            for sentence in sentences
            for phrase in self.analyser.phrases(sentence)
        ]

    def decide(self, questions: Sequence[Question], task: str = "text") -> list[Attachment]:
        """An attachment for each question, in order."""
        verdicts = cascade(questions, self._stages[task], self.min_confidence)
        attachments = []
        for _, group in groupby(
            zip(questions, verdicts, strict=True), key=lambda pair: id(pair[0].sentence)
        ):
            pairs = list(group)
            attachments += assemble(
                pairs[0][0].sentence, [(q.phrase, verdict) for q, verdict in pairs]
            )
        return attachments

    @property
    def batch_words(self) -> int:
        return REMOTE_BATCH_WORDS if self.evidence.remote else BATCH_WORDS

    def batches(self, sentences: Iterable[Sentence]) -> Iterator[list[Sentence]]:
        return batched(sentences, _size, self.batch_words)


def _size(sentence: Sentence) -> int:
    """In words, with something for a huge word or an empty sentence."""
    return len(sentence) + len(sentence.text) // 100 + 1


def load(
    language: str | Path,
    *,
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
    """A resolver for "es", "en", "eu" or the path of a profile: see docs/python.md."""
    analyser = Analyser(load_profile(language))
    named = [evidence] if isinstance(evidence, str | Path) else evidence or []
    sources = Evidence(analyser.profile, analyser.pack, named, dictionary, english_evidence)
    pinned = [partial(apply_rules, pins=read_pins(Path(rules), analyser.profile))] if rules else []
    catalogue = Catalogue(analyser, sources, Settings(threshold, require_both, lemmas, window))
    return Resolver(catalogue, method, min_confidence, pinned)
