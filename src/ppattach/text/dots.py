"""Whether a dot belongs to the word before it. The tokeniser and the splitter both ask here."""

import re

from ppattach.normalise import fold, unaccent
from ppattach.packs.profile import Profile

_SHORT = 5  # letters in the longest word that is taken for an abbreviation without being listed
_CONSONANTS = re.compile("[bcdfghj-np-tv-xz]+")
_ORDINAL = re.compile(r"\d{1,3}|[IVX]+")
_PAUSES = (",", ";", ":")


class Dots:
    def __init__(self, profile: Profile) -> None:
        self._titles = frozenset(profile.titles)
        self._listed = self._titles.union(profile.abbreviations)
        self._weak = frozenset(profile.weak_abbreviations)
        self._common = frozenset(profile.common_words)
        self._has_ordinals = profile.ordinal_dot

    def belongs(self, before: str, word: str, after: str) -> bool:
        """Whether the dot of `word` is its own. Its neighbours are "" where there is none."""
        key = fold(word)
        if key in self._listed and not self._is_lookalike(before, word, after):
            return True
        if _is_doubled(word) and (_is_doubled(after) or _is_doubled(before.rstrip("."))):
            return True  # a plural, as "FF. AA."
        if not after or self.opens(after):
            return False
        if self._has_ordinals and self._is_ordinal(word, after):
            return True
        if not key.isalpha():
            return False
        if after[0].isupper():
            return not _is_unit(before, word) and _is_unpronounceable(word[0].lower() + word[1:])
        return self._is_mid_sentence(key, after)

    def is_plain(self, word: str) -> bool:
        """Whether the word is surely no abbreviation, if a capital follows it."""
        return len(word) > _SHORT and word.isalpha() and fold(word) not in self._listed

    def is_title(self, word: str) -> bool:
        """A title is followed by a name, even by one that looks like a common word."""
        return word.istitle() and fold(word) in self._titles

    def opens(self, word: str) -> bool:
        """A common word has a capital only at the start of a sentence."""
        return word[:1].isupper() and fold(word) in self._common

    def _is_lookalike(self, before: str, word: str, after: str) -> bool:
        """A unit ("20 ms.") or an acronym ("el PP.") that is spelt like a listed word."""
        is_title = fold(word) in self._titles
        if len(word) > 1 and word.isupper() and not (before.isupper() or after.isupper()):
            return not (is_title and after[:1].isupper() and not self.opens(after))
        return is_title and _is_unit(before, word)

    def _is_ordinal(self, word: str, after: str) -> bool:
        if after[0].islower() and word.isdigit():
            return True
        return (after[0].isalpha() or after == ",") and bool(_ORDINAL.fullmatch(word))

    def _is_mid_sentence(self, key: str, after: str) -> bool:
        """The dot is followed by lower case, a number or punctuation."""
        if after in _PAUSES:
            return len(key) <= _SHORT or key in self._weak
        if after[0].isdigit():
            return key in self._weak or _is_unpronounceable(key)
        if not after[0].islower():
            return False
        if key in self._common:
            return len(key) == 1 and fold(after) not in self._common
        if key in self._weak or _is_unpronounceable(key):
            return True
        return len(key) <= _SHORT and fold(after) not in self._common


def _is_unit(before: str, word: str) -> bool:
    return before[-1:].isdigit() and word.islower()


def _is_unpronounceable(key: str) -> bool:
    return len(key) == 1 or (len(key) <= _SHORT and bool(_CONSONANTS.fullmatch(unaccent(key))))


def _is_doubled(word: str) -> bool:
    return len(word) == 2 and word[0] == word[1] and word.isupper()
