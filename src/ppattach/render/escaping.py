"""Keeps a user's text from acting on a terminal or a spreadsheet."""

import re

# Terminal controls, line separators, and marks that reverse the direction of text.
_CONTROLS = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def printable(text: str) -> str:
    """One line that cannot drive a terminal."""
    return _CONTROLS.sub(
        lambda match: " " if match[0] in "\t\r\n" else "\ufffd", text.replace("\r\n", " ")
    )


def as_text_cell(text: str) -> str:
    """A cell that a spreadsheet will not run as a formula or join to the next."""
    text = printable(text)
    if text.lstrip().startswith(("=", "+", "-", "@")):
        text = "'" + text
    return '"' + text.replace('"', '""') + '"' if text.startswith('"') else text
