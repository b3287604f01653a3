"""Attachments, and other rows, as TSV."""

from collections.abc import Callable, Iterable
from functools import cache

from ppattach.records.attachment import COLUMNS, Attachment
from ppattach.render.escaping import as_text_cell

TSV_HEADER = "\t".join(COLUMNS) + "\n"


def tsv_lines(attachments: Iterable[Attachment]) -> str:
    text_cell = cache(as_text_cell)  # sentences, markers and tags come again and again
    return "".join([tsv_line(a.row().values(), text_cell) for a in attachments])


def tsv_line(values: Iterable[object], text_cell: Callable[[str], str] = as_text_cell) -> str:
    cells = [
        text_cell(cell) if isinstance(cell, str) else "" if cell is None else str(cell)
        for cell in values
    ]
    return "\t".join(cells) + "\n"
