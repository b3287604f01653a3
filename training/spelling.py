"""Old text in today's spelling."""

import re

_PERIOD_SPELLING = {"á": "a", "ó": "o", "é": "e", "fué": "fue", "dió": "dio", "vió": "vio"}
_PERIOD_WORD = re.compile(rf"\b(?:{'|'.join(_PERIOD_SPELLING)})\b")


def modernised(text: str) -> str:
    """The older Spanish fiction writes "á" for the preposition "a"."""
    return _PERIOD_WORD.sub(lambda match: _PERIOD_SPELLING[match[0]], text)
