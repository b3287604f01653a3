"""A user's rules file: head lemma, marker and, if wanted, noun."""

from collections import defaultdict
from pathlib import Path

from ppattach.errors import PpattachError
from ppattach.io.columns import Columns
from ppattach.io.tables import Row, Table, report, shown
from ppattach.normalise import fold
from ppattach.packs.profile import Profile
from ppattach.phrases.markers import Markers

Pins = dict[tuple[str, str], dict[str, str]]  # (marker, noun or "") -> head -> the rule's place

MAX_ROWS = 500_000
_HEADINGS = {
    "head": r"head (lemma|word)|verbo?|lemm?a|governor|nucleo|cabeza|burua|aditza",
    "preposition": r"prep|preposicion|postposition|marker|case|caso|kasua",
    "noun": r"noun lemma|object|obj|pobj|nombre|sustantivo|objeto|izena",
}


def read_pins(path: Path, profile: Profile) -> Pins:
    markers = Markers(profile)

    def is_rule(cells: list[str]) -> bool:
        """One that is commented out may pass for the rule of a hashtag, but never for a mistake."""
        if cells[0].startswith("#") and (len(cells) > 3 or " " in "".join(cells[::2])):
            return False
        return any(markers.named(cell) in profile.markers for cell in cells[1:2] if cell.strip())

    table = Table(path, Columns(_HEADINGS, "preposition", is_rule, optional=("noun",)))
    pins: Pins = defaultdict(dict)
    for index, row in enumerate(table):
        if index == MAX_ROWS:
            raise PpattachError(f"{path}: over {MAX_ROWS:,} rules; index your text instead")
        head, marker, noun = _rule(table, row, markers)
        if profile.markers and marker not in profile.markers:
            _report_marker(table, row, profile, may_be_header=not pins and not table.has_header)
        pins[marker, noun].setdefault(head, f"{path.name}, line {row.line}")
    report(path, table.notes if pins else ["no rules; write a head and a preposition on each line"])
    return dict(pins)


def _rule(table: Table, row: Row, markers: Markers) -> tuple[str, str, str]:
    head, marker, noun = [*map(fold, row.cells), "", "", ""][:3]
    if len(row.cells) > 3 or not head or not marker.strip():
        problem = "expected a head, a preposition and, if wanted, a noun; correct the row"
        raise table.refusal(row, problem)
    if " " in head or " " in noun:
        raise table.refusal(row, "the head and the noun are one word each; correct the row")
    return head, markers.named(marker), "" if noun == "*" else noun


def _report_marker(table: Table, row: Row, profile: Profile, may_be_header: bool) -> None:
    """The rule is kept, as a parser can find postpositions and long markers that no list has."""
    problem = f"{shown(row.cells[1])} is not a listed marker of {profile.name}"
    is_impossible = profile.is_built_in and not profile.head_final and " " not in row.cells[1]
    if may_be_header and is_impossible:
        raise table.refusal(row, f"{problem}; correct it")
    table.note(row.line, f"{problem}, so the rule may never apply; check its spelling")
