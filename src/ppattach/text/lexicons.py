"""Lemmas for a language with no fast pack, from simplemma's word lists.

Those know no tags, so they take the noun "forma" for a form of "formar", and the verb "donne" for
a noun. The endings of a language's infinitives are enough to notice most such mistakes.
"""

import simplemma
from simplemma.strategies.dictionaries.dictionary_factory import SUPPORTED_LANGUAGES

from ppattach.normalise import fold
from ppattach.packs.profile import Profile
from ppattach.text.inflection import plural

_LOOKED_UP = frozenset({"NOUN", "VERB", "AUX", "ADJ", "DET"})
_LONGEST_WORD = 60
_LONGEST_ENDING = 3


class Lemmatiser:
    def __init__(self, profile: Profile) -> None:
        self._profile, self._infinitives = profile, tuple(profile.infinitive_endings)
        self._is_supported = profile.code in SUPPORTED_LANGUAGES

    def __call__(self, form: str, tag: str) -> str:
        word = fold(form)
        if not (self._is_supported and tag in _LOOKED_UP and 0 < len(word) <= _LONGEST_WORD):
            return word
        lemma = self._listed(word.capitalize() if form[0].isupper() and tag == "NOUN" else word)
        is_infinitive = lemma.endswith(self._infinitives)
        if tag == "VERB" and not is_infinitive:
            return self._infinitive(word) or lemma
        if tag in ("NOUN", "ADJ") and is_infinitive and not word.endswith(self._infinitives):
            return self._singular(word)
        return lemma

    def _listed(self, word: str) -> str:
        # The Dutch list joins the parts of a compound with "_".
        return fold(simplemma.lemmatize(word, self._profile.code)).replace("_", "") or word

    def _infinitive(self, word: str) -> str | None:
        guesses = (stem + ending for stem in _stems(word) for ending in self._infinitives)
        return next((guess for guess in guesses if self._is_lemma(guess)), None)

    def _singular(self, word: str) -> str:
        stems = (stem for stem in _stems(word)[1:] if plural(stem, self._profile) == word)
        return next((stem for stem in stems if self._is_known(stem)), word)

    def _is_lemma(self, word: str) -> bool:
        return self._is_known(word) and self._listed(word) == word

    def _is_known(self, word: str) -> bool:
        return simplemma.is_known(word, self._profile.code)


def _stems(word: str) -> list[str]:
    """The word and ever shorter beginnings of it."""
    return [word[: len(word) - cut] for cut in range(_LONGEST_ENDING + 1) if len(word) - cut > 2]
