"""Learns a pack's lemma rules.

The treebanks are too small to show most words. So their edits are tried on the whole
vocabulary, an edit is believed when it gives a dictionary word, and the resulting lexicon
is compressed to rules about endings.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from os.path import commonprefix

from ppattach.normalise import fold
from ppattach.packs.lexicon import Endings
from ppattach.packs.profile import Profile
from ppattach.records.parse import Tree
from ppattach.text.inflection import plural
from ppattach.text.lemmas import START, apply_rules
from ppattach.train.fast.grammar import Grammar, Lexicon
from ppattach.train.fast.settings import Lemmas

Edits = dict[str, Counter[str]]  # ending removed -> endings put in its place
_OPEN_TAGS = ("NOUN", "VERB", "ADJ")
_LISTED_EDIT = 5  # an edit of the grammar counts as this many of the treebanks'
_LONGEST_RULE = 8


@dataclass(frozen=True)
class Learner:
    profile: Profile
    settings: Lemmas
    grammar: Grammar
    words: list[str]  # by falling frequency
    dictionary: dict[str, set[str]]  # lemmas by their tags

    def rules(self, trees: Iterable[Tree]) -> dict[str, Endings]:
        """For each tag. A name is its own lemma, unless the language puts cases on it."""
        return {
            tag: _compress(self._lexicon(tag, seen), general=tag in (*_OPEN_TAGS, "PROPN"))
            for tag, seen in self._seen(trees).items()
            if tag != "PROPN" or self.profile.head_final
        }

    def _seen(self, trees: Iterable[Tree]) -> dict[str, Lexicon]:
        counts: Counter[tuple[str, str, str]] = Counter()
        for tree in trees:
            counts.update(zip(tree.tags, map(fold, tree.forms), tree.lemmas, strict=True))
        lexicons: dict[str, Lexicon] = defaultdict(dict)
        for (tag, form, lemma), uses in counts.most_common():
            if lemma and form.replace("'", "").isalpha() and (uses > 1 or lemma[:2] == form[:2]):
                for pattern, replacement in self.settings.rewrites:
                    lemma = re.sub(pattern, replacement, lemma)
                lexicons[tag].setdefault(form, lemma)
        return lexicons

    def _lexicon(self, tag: str, seen: Lexicon) -> Lexicon:
        listed = self.dictionary.get(tag, set())
        lemmas = listed | set(seen.values())
        if tag == "NOUN" and self.profile.plural_rules:
            guessed = self._singulars(lemmas)
            if not self.settings.trust_treebanks:
                seen = {form: n for form, n in seen.items() if guessed.get(form) not in listed}
            return guessed | seen
        if tag == "VERB":
            guessed = self._guess(seen, lemmas, self.grammar)
            finite = self.grammar.finite_forms(set(self.words))
            return guessed | finite | seen | self.grammar.irregular_forms()
        if tag == "AUX":
            return seen | self.grammar.irregular_forms()
        return self._guess(seen, lemmas, Grammar()) | seen if tag in _OPEN_TAGS else seen

    def _singulars(self, nouns: set[str]) -> Lexicon:
        """A plural that the dictionary lists in its own right ("recursos") is still a plural."""
        pairs = ((plural(noun, self.profile), noun) for noun in sorted(nouns))
        plurals = {form: noun for form, noun in pairs if form != noun}
        return {w: plurals.get(w, w) for w in self.words if w in plurals or w in nouns}

    def _guess(self, seen: Lexicon, lemmas: set[str], grammar: Grammar) -> Lexicon:
        edits, uses = _edits(seen, grammar), Counter(seen.values())
        ranks = {word: rank for rank, word in enumerate(self.words)}

        def merit(reading: tuple[str, float]) -> float:
            """A common edit to a common lemma wins."""
            lemma, support = reading
            return float(support**0.5 * (1 + uses[lemma]) / (ranks.get(lemma, len(ranks)) + 300))

        guessed = {}
        for word in filter(str.isalpha, self.words):
            if found := [r for r in _readings(word, edits, grammar) if r[0] in lemmas]:
                guessed[word] = max(found, key=merit)[0]
        return guessed


def _edit(form: str, lemma: str) -> tuple[str, str]:
    """The ending that is removed, and the one that is added."""
    shared = len(commonprefix([form, lemma]))  # noqa: RUF071 (letters, not parts of a path)
    return form[shared:], lemma[shared:]


def _edits(lexicon: Lexicon, grammar: Grammar) -> Edits:
    edits: Edits = defaultdict(Counter)
    for form, lemma in lexicon.items():
        removed, added = _edit(form, lemma)
        if len(form) - len(removed) > 2:
            edits[removed][added] += 1
    for added, endings in grammar.endings.items():
        for removed in endings.split():
            edits[removed][added] += _LISTED_EDIT
    return edits


def _readings(word: str, edits: Edits, grammar: Grammar) -> Iterator[tuple[str, float]]:
    """Possible lemmas, each with the support for its edit."""
    for host in grammar.hosts(word):
        for cut in range(1, len(host) + 1):
            stem, ending = host[:cut], host[cut:]
            for added, uses in edits.get(ending, Counter()).items():
                if uses > 1 or cut > 3:
                    yield stem + added, uses
                    for changed in grammar.stems(stem) if ending else ():
                        yield changed + added, uses / 4


def _compress(lexicon: Lexicon, general: bool) -> Endings:
    """Ever longer endings, each kept only where most of its words break the shorter ones' rule."""
    edits = {word: _edit(word, lemma) for word, lemma in lexicon.items()}
    rules: Endings = {}
    for size in range(1, _LONGEST_RULE + 1) if general else ():
        groups: dict[str, Counter[tuple[int, str]]] = defaultdict(Counter)
        for word, (removed, added) in edits.items():
            if len(word) > size:
                groups[word[-size:]][len(removed), added] += 1
        for ending, votes in groups.items():
            [((cut, added), uses)] = votes.most_common(1)
            is_new = apply_rules("-" + ending, rules) != "-" + ending[: size - cut] + added
            if uses > 2 and cut <= size and is_new:
                rules[ending] = (cut, added)
    exceptions = {
        START + word: (len(removed), added)
        for word, (removed, added) in edits.items()
        if apply_rules(word, rules) != lexicon[word]
    }
    return rules | exceptions
