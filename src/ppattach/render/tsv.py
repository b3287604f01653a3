"""Attachments as TSV."""

from collections.abc import Iterable
from functools import cache

from ppattach.records.attachment import COLUMNS, Attachment
from ppattach.render.escaping import as_text_cell

TSV_HEADER = "\t".join(COLUMNS) + "\n"


def tsv_lines(attachments: Iterable[Attachment]) -> str:
    text_cell = cache(as_text_cell)  # sentences, markers and tags come again and again
    lines = []
    for attachment in attachments:
        cells = [
            text_cell(cell) if isinstance(cell, str) else "" if cell is None else str(cell)
            for cell in attachment.row().values()
        ]
        lines.append("\t".join(cells) + "\n")
    return "".join(lines)
