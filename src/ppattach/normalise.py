"""The one spelling under which words are stored and looked up."""

import re
import unicodedata

_ACCENTS = re.compile("[\u0300-\u036f]")


def fold(text: str) -> str:
    """Ignore letter case, Unicode composition, soft hyphens and the style of apostrophes."""
    if text.isascii():
        return text.lower()
    return unicodedata.normalize("NFC", text.lower().replace("\u2019", "'").replace("\xad", ""))


def unaccent(text: str) -> str:
    return text if text.isascii() else _ACCENTS.sub("", unicodedata.normalize("NFD", text))
