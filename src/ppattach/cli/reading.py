"""The options that say how to read documents, which `attach` and `index` share."""

from typing import Annotated

from typer import Context, Option

from ppattach.io.reading import Format, Reading
from ppattach.text.blocks import Layout

InputFormat = Annotated[
    Format | None, Option("--input-format", help="Default: told from the name and the content.")
]
Encoding = Annotated[
    str | None,
    Option("--encoding", metavar="NAME", help="Such as cp1252. Default: UTF-8, or marked UTF-16."),
]
TextField = Annotated[
    str, Option("--text-field", metavar="NAME", help="The field or column that holds the text.")
]
IdField = Annotated[
    str, Option("--id-field", metavar="NAME", help="The field or column that names a document.")
]
Lines = Annotated[bool, Option("--lines", help="Every line break ends a sentence.")]
Wrapped = Annotated[bool, Option("--wrapped", help="A single line break is a space.")]


def reading_of(context: Context) -> Reading:
    given = context.params
    return Reading(given["input_format"], given["encoding"], given["text_field"], given["id_field"])


def layout_of(context: Context) -> Layout:
    return Layout.of(context.params["lines"], context.params["wrapped"])
