"""Small inputs that several test files use."""

import sys
import unicodedata
from pathlib import Path

ROOT = Path(__file__).parent.parent
COMMAND = [sys.executable, "-m", "ppattach"]
PORTUGUESE = ROOT / "examples" / "portuguese"

SPANISH = [
    "El alcalde habló con los vecinos del barrio en la plaza.",
    "Después, la policía detuvo al conductor del camión por exceso de velocidad.",
    "Mi hermana guarda las cartas de su abuela en una caja de madera.",
]

# The ways in which one file gets saved.
SAVINGS = {
    "crlf": lambda text: text.replace("\n", "\r\n"),
    "cr": lambda text: text.replace("\n", "\r"),
    "bom": lambda text: "\ufeff" + text,
    "decomposed": lambda text: unicodedata.normalize("NFD", text),
    "no final newline": lambda text: text.rstrip("\n"),
    "blank lines around": lambda text: f"\n\n{text}\n\n",
}
TABLE_SAVINGS = SAVINGS | {
    "commas": lambda text: text.replace("\t", ","),
    "semicolons": lambda text: text.replace("\t", ";"),
    "quoted": lambda text: '"' + text.rstrip().replace("\t", '","').replace("\n", '"\n"') + '"\n',
    "upper case": str.upper,
    "title": lambda text: "My table\n\n" + text,
    "empty rows and columns": lambda text: text.replace("\n", "\t\t\n\t\t\n"),
    "blank cells": lambda text: text.replace("\t", ",") + "\xa0,\xa0\n",
    "other column order": lambda text: "".join(
        "\t".join(row.split("\t")[::-1]) + "\n" for row in text.splitlines()
    ),
    "title with commas": lambda text: "Mine, of May\n" + text.replace("\t", ","),
    "padded": lambda text: text.replace("\t", " \t "),
}


def conllu(*sentences):
    """Each word is form/lemma/tag/head/relation/features/deps/misc, as far as it is given."""
    lines = []
    for sentence in sentences:
        for number, word in enumerate(sentence.split(), 1):
            form, lemma, tag, head, relation, features, deps, misc = [*word.split("/"), *"_" * 8][
                :8
            ]
            lines.append(
                "\t".join(
                    [str(number), form, lemma, tag, "_", features, head, relation, deps, misc]
                )
            )
        lines.append("")
    return "".join(line + "\n" for line in lines)


def decisions(records):
    """What was decided, whatever the spelling's composition or the line breaks."""

    def plain(span):
        return span and " ".join(unicodedata.normalize("NFC", span["text"]).split())

    return [(plain(r["phrase"]), plain(r["head"]), r["confidence"]) for r in records]


def heads(attachments):
    return {a.noun.text: a.head and a.head.text for a in attachments}
