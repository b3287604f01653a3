"""A user's rules file: head lemma, marker and, if wanted, noun."""

from collections import defaultdict
from pathlib import Path

from ppattach.errors import PpattachError
from ppattach.io.tables import Row, read_rows
from ppattach.normalise import fold
from ppattach.packs.profile import Profile
from ppattach.phrases.markers import preposition

Pins = dict[tuple[str, str], dict[str, str]]  # (marker, noun or "") -> head -> the rule's place

MAX_ROWS = 500_000
_HEADINGS = (r"head([ _]lemma)?|verb|lemma", r"prep|preposi[tc]ion|marker|case|kasua", r"noun")


def read_pins(path: Path, profile: Profile) -> Pins:
    pins: Pins = defaultdict(dict)
    for index, row in enumerate(read_rows(path, _HEADINGS, key=1)):
        if index == MAX_ROWS:
            raise PpattachError(f"{path}: over {MAX_ROWS:,} rules; index your text instead")
        head, marker, noun = _rule(row, profile)
        pins[marker, noun].setdefault(head, f"{path.name}, line {row.line}")
    return dict(pins)


def _rule(row: Row, profile: Profile) -> tuple[str, str, str]:
    if len(row.cells) not in (2, 3) or not all(row.cells[:2]):
        raise row.error("expected a head, a preposition and, if wanted, a noun; correct the row")
    head, marker, noun = [*map(fold, row.cells), ""][:3]
    if " " in head or " " in noun:
        raise row.error("the head and the noun are one word each; correct the row")
    return (
        head,
        " ".join(preposition(word, profile) for word in marker.split()),
        "" if noun == "*" else noun,
    )
