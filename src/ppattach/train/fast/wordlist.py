"""What simplemma's list of a language says of its verbs, nouns and adjectives.

The list has no tags, and one lemma for each form. A lemma's class shows in how it ends and in
how many forms it has.
"""

from collections import Counter
from collections.abc import Mapping
from functools import cached_property
from importlib.metadata import version
from itertools import starmap
from statistics import median_high

from simplemma.strategies import DefaultDictionaryFactory
from simplemma.strategies.dictionaries.dictionary_factory import SUPPORTED_LANGUAGES

from ppattach.packs.profile import Profile
from ppattach.text.inflection import plural
from ppattach.train.fast.endings import swap
from ppattach.train.fast.grammar import Lexicon

LIST_VERSION = version("simplemma")
_VERB_FORMS = 3  # the fewest besides the lemma
_SURE_VERB_FORMS = 6
_ADJECTIVE_FORMS = 2
_LONGEST_GROWTH = 2  # from a form to its lemma, in letters
_CAPITALISED_SHARE = 0.25  # of the list; above it, the language writes its nouns with capitals


def listed_words(code: str) -> Mapping[str, str]:
    """Forms and their lemmas. There are none if simplemma lacks the language."""
    if code not in SUPPORTED_LANGUAGES:
        return {}
    return dict(DefaultDictionaryFactory().get_dictionary(code).items())


class WordList:
    def __init__(self, entries: Mapping[str, str], profile: Profile, infinitives: list[str]):
        self._profile, self._infinitives = profile, tuple(infinitives or [""])
        self.words: Lexicon = {}
        capitalised: Lexicon = {}
        for form, lemma in entries.items():
            if form.isalpha() and lemma.isalpha():
                (self.words if form.islower() else capitalised)[form.lower()] = lemma.lower()
        self._sizes = Counter(lemma for form, lemma in self.words.items() if form != lemma)
        has_capitals = len(capitalised) > _CAPITALISED_SHARE * len(entries)
        self._capitalised_nouns = capitalised if has_capitals else {}

    def lexicon(self, tag: str) -> Lexicon:
        """The words whose listed lemma can have this tag."""
        if tag == "NOUN":
            return self._capitalised_nouns or self._nouns()
        if tag == "VERB":
            return self._verb_forms
        sizes = self._sizes
        return {w: lemma for w, lemma in self.nominals.items() if sizes[lemma] >= _ADJECTIVE_FORMS}

    @cached_property
    def nominals(self) -> Lexicon:
        """Neither abbreviations nor verbs. One with few forms listed shows by its edits."""
        rest = {
            form: lemma
            for form, lemma in self.words.items()
            if lemma not in self._verbs and len(lemma) <= len(form) + _LONGEST_GROWTH
        }
        verbal = Counter(starmap(swap, self._verb_forms.items()))
        swaps = list(starmap(swap, rest.items()))
        nominal = Counter(swaps)
        pairs = zip(rest.items(), swaps, strict=True)
        return dict(p for p, edit in pairs if edit == ("", "") or nominal[edit] >= verbal[edit])

    @cached_property
    def _verb_forms(self) -> Lexicon:
        return {form: lemma for form, lemma in self.words.items() if lemma in self._verbs}

    @cached_property
    def _verbs(self) -> set[str]:
        sizes = {
            lemma: size
            for lemma, size in self._sizes.items()
            if size >= _VERB_FORMS and lemma.endswith(self._infinitives)
        }
        usual = median_high(sizes.values()) if sizes else 0
        return {lemma for lemma, size in sizes.items() if size > min(usual / 3, _SURE_VERB_FORMS)}

    def _nouns(self) -> Lexicon:
        """A noun keeps its gender: "niña" has a plural of its own, so it is no form of "niño"."""
        nouns = dict(self.nominals)
        for form, lemma in self.nominals.items():
            if form == lemma or form == plural(lemma, self._profile):
                continue
            if (many := plural(form, self._profile)) != form and many in self.words:
                nouns[form] = nouns[many] = form
        return nouns
