"""Attachments as JSON Lines and as TSV."""

import re
from collections.abc import Iterable

import orjson

from ppattach.attachment import Attachment

TSV_HEADER = (
    "sentence\toffset\tmarker\tnoun\tphrase\tphrase_start\tphrase_end\thead\thead_lemma\thead_upos\t"
    "head_start\thead_end\tconfidence\tmethod\trunner_up\trunner_up_probability\ttext\tfile\n"
)
# Terminal controls, line separators, and marks that reverse the direction of text.
_CONTROLS = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
_UNESCAPED = re.compile("[\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069]")  # JSON allows these
_PLAIN = bytes(range(0x7F))


def printable(text: str) -> str:
    """One line that cannot drive a terminal."""
    return _CONTROLS.sub(
        lambda match: " " if match[0] in "\t\r\n" else "\ufffd", text.replace("\r\n", " ")
    )


def json_lines(records: Iterable[object]) -> str:
    data = b"".join([orjson.dumps(r, option=orjson.OPT_APPEND_NEWLINE) for r in records])
    # Searching only what is not plain ASCII is many times quicker.
    if _UNESCAPED.search(data.translate(None, _PLAIN).decode()):
        return _UNESCAPED.sub(lambda match: f"\\u{ord(match[0]):04x}", data.decode())
    return data.decode()


def as_text_cell(text: str) -> str:
    """A cell that a spreadsheet will not run as a formula or join to the next."""
    text = printable(text)
    if text.lstrip().startswith(("=", "+", "-", "@")):
        text = "'" + text
    return '"' + text.replace('"', '""') + '"' if text.startswith('"') else text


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
