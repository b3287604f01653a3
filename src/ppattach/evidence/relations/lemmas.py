"""Between the lemmas that relations are counted under, and the forms that people write."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property

from ppattach.evidence.relations.database import Database
from ppattach.evidence.relations.table import HEAD_TAGS, counted_lemma
from ppattach.normalise import fold, unaccent
from ppattach.packs.lexicon import Endings
from ppattach.packs.pack import find_pack
from ppattach.packs.profile import Profile
from ppattach.text.lemmas import START, apply_rules

_LISTED_DIGITS = 4  # longer numbers are too many to look for one by one


def as_counted(word: str) -> str:
    return counted_lemma(" ".join(fold(word).split()))


class Lemmas:
    """By the rules of the language's pack. Without a pack, a word is its own lemma."""

    def __init__(self, profile: Profile) -> None:
        self._pack = find_pack(profile)

    def readings(self, word: str, databases: Sequence[Database]) -> list[str]:
        """The counted lemmas that a word may be a form of, commonest first."""
        lemmas = {apply_rules(word, endings) for endings in self._rules} | {word}
        known = {lemma for lemma in lemmas if any(base.has(lemma) for base in databases)}
        if not known:
            bare = set(map(unaccent, lemmas))
            known = {lemma for base in databases for word in bare for lemma in base.spellings(word)}
        return sorted(known, key=lambda w: (-sum(base.frequency(w) for base in databases), w))

    def forms(self, lemma: str) -> list[str]:
        """All that the rules would give this lemma, whether or not they are words."""
        if not lemma.strip("0"):
            digits = len(lemma)
            return [f"{n:0{digits}}" for n in range(10**digits)] if digits <= _LISTED_DIGITS else []
        forms, marked = {lemma}, START + lemma
        for start in range(len(marked) + 1):
            for ending, endings in self._inverse.get(marked[start:], ()):
                form = (marked[:start] + ending).removeprefix(START)
                if form not in forms and apply_rules(form, endings) == lemma:
                    forms.add(form)
        return list(forms)

    @cached_property
    def _rules(self) -> list[Endings]:
        by_tag = self._pack.record("lemmas.json.gz") if self._pack else {}
        return [endings for tag, endings in by_tag.items() if tag in HEAD_TAGS]

    @cached_property
    def _inverse(self) -> dict[str, list[tuple[str, Endings]]]:
        """From how a lemma ends to how its forms may end, each with the rules of its tag."""
        inverse = defaultdict(list)
        for endings in self._rules:
            for ending, (cut, added) in endings.items():
                inverse[ending[: len(ending) - cut] + added].append((ending, endings))
        return inverse
