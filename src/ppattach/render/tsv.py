"""Attachments as TSV."""

from collections.abc import Iterable

from ppattach.records.attachment import Attachment
from ppattach.render.escaping import as_text_cell

TSV_HEADER = (
    "sentence\toffset\tmarker\tnoun\tphrase\tphrase_start\tphrase_end\thead\thead_lemma\thead_upos\t"
    "head_start\thead_end\tconfidence\tmethod\trunner_up\trunner_up_probability\ttext\tfile\n"
)


def tsv_lines(attachments: Iterable[Attachment]) -> str:
    cells = (
        (as_text_cell(c) if isinstance(c, str) else str(c) for c in _cells(a)) for a in attachments
    )
    return "".join("\t".join(row) + "\n" for row in cells)


def _cells(a: Attachment) -> list[object]:
    head = (
        [a.head.text, a.head.lemma, a.head.upos, a.head.start, a.head.end, a.confidence]
        if a.head
        else [""] * 6
    )
    second = (
        [a.candidates[1].head.text, a.candidates[1].probability]
        if a.head and a.candidates[1:]
        else [""] * 2
    )
    phrase = [a.marker.text, a.noun.text, a.phrase.text, a.phrase.start, a.phrase.end]
    return [a.sentence, a.offset, *phrase, *head, a.method, *second, a.text, a.file or ""]
