"""Which words are prepositions, alone or together, going by the profile."""

from functools import lru_cache

from ppattach.normalise import fold, unaccent
from ppattach.packs.profile import Profile
from ppattach.records.parse import Analysis

MAX_WORDS = 4  # of a marker, as the text has them


def expanded(text: str, profile: Profile) -> tuple[str, ...]:
    """The folded words, with contractions undone: ("de", "el") for "Del"."""
    words = (profile.expansions.get(word, word) for word in fold(text).split())
    return tuple(" ".join(words).split())


def preposition(form: str, profile: Profile) -> str:
    """The name that a word has as a marker: "de" for "Del"."""
    word = fold(form)
    return profile.expansions[word].split()[0] if word in profile.expansions else word


class Markers:
    def __init__(self, profile: Profile) -> None:
        self.name = lru_cache(50_000)(self._name)
        self._profile = profile
        # Typed without its accent, "segun" is still "según".
        self._accented = {unaccent(marker): marker for marker in profile.markers if len(marker) > 3}
        self._spelt = lru_cache(10_000)(lambda text: expanded(text, profile))
        self.single = frozenset(marker for marker in profile.markers if " " not in marker)
        several = [marker for marker in profile.markers if " " in marker]
        self._several = {self._spelt(marker): marker for marker in several}
        self._beginnings = {
            words[:size] for words in self._several for size in range(1, len(words) + 1)
        }
        self.openers = frozenset(words[0] for words in self._several)
        self.signs = self.single | self.openers  # every marker has one of these words
        self._seconds = {word for words in self._several for word in words[1:3]}
        self._idioms = {self._spelt(idiom) for idiom in profile.not_phrases}
        self._in_idioms = {word for idiom in self._idioms for word in idiom[1:]}

    def _name(self, form: str) -> str:
        name = preposition(form, self._profile)
        return self._accented.get(name, name)

    def longest(self, words: Analysis, first: int, end: int) -> tuple[int, str] | None:
        """The last word and the name of the longest listed marker of several words from `first`."""
        if self.name(words.forms[first]) not in self.openers:
            return None
        if first + 1 == end or not self._may_follow(words, first + 1):
            return None
        found, names = None, tuple[str, ...]()
        for word in range(first, min(first + MAX_WORDS, end)):
            parts = self._spelt(words.forms[word])
            if marker := self._several.get(names + parts[:1]):
                found = word, marker
            if names + parts in self._beginnings:
                names += parts
            elif not names or words.tags[word] != "ADV":  # as in "due largely to"
                break
        return found

    def named(self, text: str) -> str:
        """The name of a marker as someone writes it: "debido a" for "Debido al"."""
        *first, last = text.split()
        listed = self._several.get(self._spelt(" ".join(first)) + self._spelt(last)[:1])
        return listed or " ".join(map(self.name, text.split()))

    def _may_follow(self, words: Analysis, word: int) -> bool:
        """A quick test, as most markers of several words start with a very common one."""
        return self.name(words.forms[word]) in self._seconds or words.tags[word] == "ADV"

    def opens_idiom(self, words: Analysis, first: int) -> bool:
        """As "at" does in "at most two", where it is no marker, but not in "at most hotels"."""
        if first + 1 == len(words) or self.name(words.forms[first + 1]) not in self._in_idioms:
            return False
        following = self._spelt(" ".join(words.forms[first : first + MAX_WORDS]))
        return any(
            following[: len(idiom)] == idiom and words.relations[first + 1] != "amod"
            for idiom in self._idioms
        )
