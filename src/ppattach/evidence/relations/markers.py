"""Markers as people type them."""

from ppattach.evidence.relations.database import Database
from ppattach.normalise import unaccent
from ppattach.packs.profile import Profile
from ppattach.phrases.markers import expanded


class TypedMarkers:
    """Reads "Del" as "de", "a través del" as "a través de", and "segun" as "según"."""

    def __init__(self, profile: Profile, database: Database) -> None:
        self._profile, self._database = profile, database
        markers = sorted(database.markers | profile.markers)
        spellings = {" ".join(expanded(marker, profile)): marker for marker in markers}
        self._names = {unaccent(spelt): name for spelt, name in spellings.items()} | spellings
        self._names |= {marker: marker for marker in markers}

    def name(self, typed: str) -> str | None:
        """The marker of the language that this spells, counted or not."""
        words = typed.split()
        if not words:
            return None
        # A contraction at the end brings an article, which is no part of the marker.
        before = expanded(" ".join(words[:-1]), self._profile)
        last = expanded(words[-1], self._profile)
        spellings = [typed, " ".join(before + last), " ".join(before + last[:1])]
        return next(filter(None, map(self._names.get, spellings)), None)

    def objection(self, marker: str) -> str:
        return (
            f'{self._database.name} has not counted the marker "{marker}"; '
            f"its markers are {', '.join(sorted(self._database.markers))}"
        )
