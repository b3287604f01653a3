"""Looks up one relation count, written as `attach` prints it."""

from collections.abc import Sequence
from dataclasses import dataclass

from ppattach.errors import PpattachError
from ppattach.evidence.relations.database import ALL, CLASS_NAMES, Database, Relation, link_of
from ppattach.evidence.relations.lemmas import Lemmas, as_counted
from ppattach.evidence.relations.markers import TypedMarkers
from ppattach.evidence.relations.table import COOCCURRING, PARSED, SINGLE, VERB
from ppattach.normalise import fold
from ppattach.packs.profile import Profile

COLUMNS = {"parsed": PARSED, "single-verb": SINGLE, "co-occurrence": COOCCURRING, "english": PARSED}
_LONGEST = 12  # words


@dataclass(frozen=True)
class Answer:
    """The count for one class of head. For a head that is `*`, the sum over the classes."""

    count: int
    head_class: str | None
    by_class: dict[str, int]
    relation: Relation
    note: str  # the cause of a zero, if a word is unknown or inflected


class Lookup:
    def __init__(self, profile: Profile, database: Database, lemmas: Lemmas) -> None:
        self.database, self._lemmas = database, lemmas
        self._markers = TypedMarkers(profile, database)

    def can_answer(self, text: str) -> bool:
        parts = self._parts(text)
        return parts is not None and (parts[1] == ALL or parts[1] in self.database.markers)

    def objection(self, text: str) -> str:
        """Why it cannot answer."""
        words = fold(text).split()
        if parts := self._parts(text):
            return self._markers.objection(parts[1])
        if len(words) == 3 and "*" not in words[1] and not self._markers.name(words[1]):
            return self._markers.objection(words[1])
        return (
            f'"{text}" is not a relation: write HEAD, or HEAD MARKER NOUN with * for any head or '
            "any noun; `ppattach relations --head HEAD` lists the markers"
        )

    def __call__(self, text: str, kind: str, classes: Sequence[str]) -> Answer:
        parts = self._parts(text)
        assert parts is not None
        head, marker, noun = parts
        if COLUMNS[kind] != PARSED and not (marker and VERB in classes):
            raise PpattachError(
                f'{kind} counts are kept only for a verb with a marker; write "VERB MARKER *"'
            )
        classes = classes if COLUMNS[kind] == PARSED else [VERB]
        links = [link_of(code, marker) for code in classes]
        found = self.database.counts([head], links, [noun], COLUMNS[kind]).tolist()
        uses = self.database.counts([head], classes, [ALL]).tolist()
        best = max(range(len(classes)), key=lambda place: (found[place], uses[place]))
        by_class = {
            CLASS_NAMES[code]: count
            for code, count, used in zip(classes, found, uses, strict=True)
            if count or used
        }
        relation = Relation(head, links[best], noun)
        note = "" if any(found) else self._note(head) or self._note(noun)
        if not head:
            return Answer(sum(found), None, by_class, relation, note)
        head_class = CLASS_NAMES[classes[best]] if by_class else None
        return Answer(found[best], head_class, by_class, relation, note)

    def _parts(self, text: str) -> tuple[str, str, str] | None:
        """The head, marker and noun. The marker starts as early, and is as long, as it can."""
        words = fold(text).split()
        for start in range(1, len(words) - 1) if len(words) <= _LONGEST else ():
            for end in range(len(words) - 1, start, -1):
                head, noun = " ".join(words[:start]), " ".join(words[end:])
                marker = self._markers.name(" ".join(words[start:end]))
                if marker and self._is_word(head) and self._is_word(noun):
                    return _counted(head), marker, _counted(noun)
        whole = " ".join(words)
        return (as_counted(whole), ALL, ALL) if whole != "*" and self._is_word(whole) else None

    def _is_word(self, text: str) -> bool:
        """A treebank's lemma may have spaces or stars in it."""
        return text == "*" or not {" ", "*"} & set(text) or self.database.has(text)

    def _note(self, word: str) -> str:
        """A form is never swapped for its lemma, as `attach` may have printed this very word."""
        readings = self._lemmas.readings(word, [self.database]) if word else [word]
        if not readings:
            return f'no lemma "{word}" in {self.database.name}'
        if readings[0] != word:
            return f'relations are counted by lemma: for "{word}", try "{readings[0]}"'
        return ""


def _counted(word: str) -> str:
    return ALL if word == "*" else as_counted(word)
