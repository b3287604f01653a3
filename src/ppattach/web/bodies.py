"""What a request may say. No field names a file or a source."""

from typing import Literal

from pydantic import BaseModel, ConfigDict, Field

from ppattach.methods.catalogue import NAMES
from ppattach.web.guard import MAX_TEXT


class Text(BaseModel):
    model_config = ConfigDict(extra="forbid")

    text: str = Field(description=f"At most {MAX_TEXT:,} characters.")
    lang: str = Field(description="A code from /api/languages.", max_length=20)
    method: str = Field(
        "combined", description=f"One of {', '.join(NAMES)}, or several joined by +.", max_length=80
    )
    model: str | None = Field(
        None,
        description="One of the language's models in /api/languages; by default the first.",
        max_length=20,
    )


class Job(Text):
    format: Literal["json", "jsonl", "tsv"] = Field(
        "json", description="json for an array; jsonl or tsv as the command line writes them."
    )


class Selection(Text):
    """`text` is one sentence of a view."""

    phrase: int = Field(description="Which phrase of the sentence, from 0.", ge=0)
