"""The options that several commands share."""

from inspect import signature
from pathlib import Path
from typing import Annotated, Any, Literal

from typer import Context, Option

from ppattach.methods.catalogue import NAMES
from ppattach.resolver import load

METHODS_HELP = f"One of {', '.join(NAMES)}. A+B asks B where A abstains."

Language = Annotated[
    str,
    Option("--lang", "-l", metavar="LANG", help="A code such as es, or the path of a profile."),
]
Model = Annotated[
    str,
    Option(metavar="fast|large|PACK", help="The parser: large is slower and more accurate."),
]
Method = Annotated[str, Option("--method", "-m", metavar="METHOD", help=METHODS_HELP)]
Evidence = Annotated[
    list[str] | None,
    Option(
        "--evidence",
        "-e",
        metavar="SOURCE",
        help="An index, a count table, wikipedia:CODE, infinigram:INDEX or opensearch:URL. "
        "Repeatable.",
    ),
]
Dictionary = Annotated[Path | None, Option(help="A table of lemmas and their English, for cross.")]
EnglishEvidence = Annotated[Path | None, Option(help="An index of English text, for cross.")]
Rules = Annotated[
    Path | None, Option(help="A table of pinned decisions: head, preposition, [noun].")
]
MinConfidence = Annotated[float, Option(metavar="P", help="Abstain below this confidence.")]
Threshold = Annotated[float, Option(help="The minimum value for the methods that count phrases.")]
RequireBoth = Annotated[
    bool, Option("--require-both", help="volk2001: abstain unless every value is known.")
]
Lemmas = Annotated[bool, Option(help="volk2001: count lemmas as well as full forms.")]
HeadClass = Annotated[
    Literal["verb", "noun", "other"] | None,
    Option("--class", case_sensitive=False, help="Only heads of this class."),
]
Window = Annotated[int, Option(metavar="WORDS", help="How far NEAR reaches.")]


def load_arguments(context: Context) -> dict[str, Any]:
    """The command's options that `load` takes, which share their names."""
    taken = signature(load).parameters
    return {name: value for name, value in context.params.items() if name in taken}
