"""What the header of a table says about its columns."""

import re
from collections.abc import Callable, Collection
from dataclasses import dataclass

from ppattach.io.headers import SEPARATORS
from ppattach.normalise import fold, unaccent

Places = dict[str, int]  # of the columns in a row, by name

_REMARKS = re.compile(r"|#|id|comments?|notes?|remarks?|comentarios?|notas?|oharrak?")


@dataclass(frozen=True)
class Columns:
    """One kind of table."""

    headings: dict[str, str]  # each column's name and a pattern of its others, in the usual order
    key: str  # the column whose heading is enough to tell a header
    is_data: Callable[[list[str]], bool]  # whether these cells hold what only a row of data can
    optional: Collection[str] = ()
    separators: str = SEPARATORS

    def are_named_by(self, cells: list[str]) -> bool:
        if sum(map(bool, cells)) < 2 or "\t" in "".join(cells):  # then tabs are what parts them
            return False
        places = self.places(cells)
        return (len(places) > 1 or self.key in places) and not self.is_data(cells)

    def places(self, header: list[str]) -> Places:
        """Where the header has each column. A column's own name outranks its others."""
        names = list(map(_plain, header))
        places = {column: names.index(column) for column in self.headings if column in names}
        for place, name in enumerate(names):
            for column, pattern in self.headings.items():
                if place not in places.values() and re.fullmatch(pattern, name):
                    places.setdefault(column, place)
        return places

    def unknown(self, header: list[str]) -> list[int]:
        """The places of the headings that name no column, and are not for the user's remarks."""
        known = self.places(header).values()
        return [
            place
            for place, name in enumerate(header)
            if place not in known and not _REMARKS.fullmatch(_plain(name))
        ]

    def missing(self, header: list[str]) -> list[str]:
        named = self.places(header)
        return [name for name in self.headings if name not in named and name not in self.optional]


def _plain(heading: str) -> str:
    return " ".join(unaccent(fold(heading)).replace("_", " ").split())
