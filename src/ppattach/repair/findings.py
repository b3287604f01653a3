"""The doubtful attachments of a CoNLL-U file, for a person to look at."""

from collections.abc import Iterable, Iterator
from itertools import chain
from typing import Any, NamedTuple

from ppattach.assembly import word_of
from ppattach.io.conllu import Block
from ppattach.records.attachment import Attachment, Word
from ppattach.repair.treebank import checked
from ppattach.resolver import Resolver


class Finding(NamedTuple):
    file: str
    line: int
    sent_id: str | None
    word: str  # the top of the phrase in the file's tree, which is on that line
    current: Word  # the head that the file gives it
    doubt: float
    attachment: Attachment

    def title(self) -> str:
        sentence = f" sent_id {self.sent_id}:" if self.sent_id else ""
        arc = f"{self.word} hangs from {self.current.text}"
        return f"{self.file}:{self.line}:{sentence} {arc}; doubt {self.doubt:.0%}"

    def to_dict(self) -> dict[str, Any]:
        where = {name: getattr(self, name) for name in ("line", "sent_id", "current", "doubt")}
        return where | self.attachment.to_dict() | {"file": self.file}


def findings(
    resolver: Resolver, blocks: Iterable[Block], trust: float | None, least: float
) -> Iterator[Finding]:
    for block, tree, doubts in chain.from_iterable(checked(resolver, blocks, trust)):
        for doubt in (doubt for doubt in doubts if doubt.confidence >= least):
            word = doubt.arc.word
            yield Finding(
                file=block.source,
                line=block.line_of(word),
                sent_id=block.comment("sent_id"),
                word=tree.forms[word],
                current=word_of(tree, tree.heads[word], tree.text),
                doubt=doubt.confidence,
                attachment=doubt.attachment,
            )
