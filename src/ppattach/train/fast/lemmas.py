"""Learns a pack's lemma rules.

For each tag a lexicon is gathered from whatever the language has: a word list, a dictionary, a
grammar file and treebanks. Their edits are tried on the rest of the vocabulary, and believed
where they give a known lemma. The lexicon is then compressed to rules about endings.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from itertools import product, starmap

from ppattach.normalise import fold
from ppattach.packs.lexicon import Endings
from ppattach.packs.profile import Profile
from ppattach.packs.vocabulary import Vocabulary
from ppattach.records.parse import Tree
from ppattach.text.inflection import plural
from ppattach.text.lemmas import START, apply_rules, lemma_of
from ppattach.train.fast.edits import count_edits, readings
from ppattach.train.fast.endings import edit, general_rules, swap
from ppattach.train.fast.grammar import Grammar, Lexicon
from ppattach.train.fast.settings import Lemmas
from ppattach.train.fast.wordlist import WordList

Uses = Counter[tuple[str, str]]  # of each form and lemma, in the treebanks
_OPEN_TAGS = ("NOUN", "VERB", "ADJ")
_COMMON_SHARE = 0.25  # of the vocabulary
_RARE_EXCEPTIONS = 3000  # for each tag, among the words outside the vocabulary
_COMMON_EDIT = 0.03  # of the adjectives
_AUXILIARY_WORDS = 300  # without a treebank, any verb among these commonest words may be one


@dataclass(frozen=True)
class Learner:
    profile: Profile
    settings: Lemmas
    grammar: Grammar
    words: list[str]  # by falling frequency
    dictionary: dict[str, set[str]]  # lemmas by their tags
    listed: Mapping[str, str]  # forms and their lemmas, without tags

    def rules(self, trees: Iterable[Tree]) -> dict[str, Endings]:
        """For each tag. A name is its own lemma, unless the language puts cases on it."""
        seen = self._seen(trees)
        lexicons = {tag: _commonest(counts) for tag, counts in seen.items()}
        lexicons |= {tag: self._lexicon(tag, seen[tag]) for tag in _OPEN_TAGS}
        lexicons["AUX"] = self._auxiliaries(lexicons["VERB"], _commonest(seen["AUX"]))
        if not self.profile.head_final:
            lexicons.pop("PROPN", None)
        rules = self.grammar.reductions()
        for tag, lexicon in lexicons.items():
            rules[tag] = general_rules(lexicon) if tag in (*_OPEN_TAGS, "PROPN") else {}
            if tag == "NOUN" and self.listed:
                lexicon = self._invariable(rules[tag], lexicons["VERB"]) | lexicon
            given = {form for form, _ in seen[tag]} | set(self.grammar.irregular_forms(tag))
            self._add_exceptions(rules, tag, lexicon, given)
        return rules

    @cached_property
    def _vocabulary(self) -> Vocabulary:
        return Vocabulary(self.words)

    @cached_property
    def _list(self) -> WordList:
        infinitives = self.profile.infinitive_endings or list(self.grammar.endings)
        lemmas = {lemma: self._rewritten(lemma) for lemma in set(self.listed.values())}
        entries = {form: lemmas[lemma] for form, lemma in self.listed.items()}
        return WordList(entries, self.profile, infinitives)

    def _rewritten(self, lemma: str) -> str:
        for pattern, replacement in self.settings.rewrites:
            lemma = re.sub(pattern, replacement, lemma)
        return lemma

    def _rank(self, word: str) -> int:
        return self._vocabulary.rows.get(word, len(self.words))

    def _seen(self, trees: Iterable[Tree]) -> dict[str, Uses]:
        counts: Counter[tuple[str, str, str]] = Counter()
        for tree in trees:
            counts.update(zip(tree.tags, map(fold, tree.forms), tree.lemmas, strict=True))
        seen: dict[str, Uses] = defaultdict(Counter)
        for (tag, form, given), uses in counts.items():
            lemma = self._rewritten(given)
            is_word = form.replace("'", "").isalpha() and _is_plain(lemma)
            if is_word and (uses > 1 or _is_near(form, lemma)):
                seen[tag][form, lemma] += uses
        return seen

    def _lexicon(self, tag: str, uses: Uses) -> Lexicon:
        """In each union of lexicons, the later outranks the earlier."""
        listed, dictionary = self._list.lexicon(tag), self.dictionary.get(tag, set())
        seen = _believed(uses, listed)
        lemmas = dictionary | set(seen.values())
        if tag == "VERB":
            found = self._verbs(seen, listed, lemmas)
        elif tag == "ADJ":
            found = self._adjectives(seen, listed, lemmas)
        elif self.profile.plural_rules:
            found = self._nouns(listed, lemmas)
        else:
            found = self._guess(Grammar(), seen, listed, lemmas) | listed
        if tag == "NOUN" and not self.settings.trust_treebanks:
            seen = {form: n for form, n in seen.items() if found.get(form) not in dictionary}
        return found | seen | self.grammar.irregular_forms(tag)

    def _verbs(self, seen: Lexicon, listed: Lexicon, lemmas: set[str]) -> Lexicon:
        guessed = self._guess(self.grammar, seen, listed, lemmas)
        verbs = {*guessed.values(), *listed.values(), *filter(str.isalpha, lemmas)}
        rarest_first = sorted(verbs, key=lambda verb: (-self._rank(verb), verb))
        found = self.grammar.conjugated(rarest_first) | guessed | {v: v for v in rarest_first}
        return found | listed | self.grammar.finite_forms(set(self.words))

    def _adjectives(self, seen: Lexicon, listed: Lexicon, lemmas: set[str]) -> Lexicon:
        found = self._list.nominals | self._guess(Grammar(), seen, listed, lemmas) | listed
        return found | self._feminines(listed | seen) | self._participles(seen or listed)

    def _participles(self, adjectives: Lexicon) -> Lexicon:
        """The list gives "cansada" as a verb. As an adjective, it is a form of "cansado"."""
        verbs, swaps = self._list.lexicon("VERB"), Counter(starmap(swap, adjectives.items()))
        common = [s for s, uses in swaps.items() if s[0] and uses > _COMMON_EDIT * len(adjectives)]
        found = {}
        for word, (removed, added) in product(filter(verbs.get, self.words), common):
            lemma = word.removesuffix(removed) + added
            if word.endswith(removed) and verbs.get(lemma) == verbs[word]:
                found[word] = lemma
        return {lemma: lemma for lemma in found.values()} | found

    def _feminines(self, adjectives: Lexicon) -> Lexicon:
        """The list gives "initiale" as a noun, but it ends as the forms of adjectives do."""
        rules, listed = general_rules(adjectives), self._list.words
        guesses = {w: apply_rules(w, rules) for w in listed if w in self._vocabulary.rows}
        return {
            word: lemma
            for word, lemma in guesses.items()
            if lemma != word and lemma in listed and adjectives.get(word, word) == word
        }

    def _invariable(self, endings: Endings, verbs: Lexicon) -> Lexicon:
        """A common word that the rules would turn into no word at all: "temps", not "temp"."""
        known = self._vocabulary.rows.keys() | self._list.words.keys()
        common = self.words[: int(len(self.words) * _COMMON_SHARE)]
        return {
            word: word
            for word in filter(str.isalpha, common)
            if word not in verbs and apply_rules(word, endings) not in known
        }

    def _nouns(self, listed: Lexicon, lemmas: set[str]) -> Lexicon:
        """A plural that is listed in its own right ("recursos") is still a plural."""
        known = {noun: noun for noun in sorted(lemmas)}
        pairs = ((plural(noun, self.profile), noun) for noun in known)
        plurals = {form: noun for form, noun in pairs if form != noun}
        # Where two nouns have one plural, the list chooses.
        chosen = {w: listed[w] for w in plurals if listed.get(w) in lemmas and listed[w] != w}
        return known | listed | plurals | chosen

    def _auxiliaries(self, verbs: Lexicon, seen: Lexicon) -> Lexicon:
        common = {verbs[word] for word in self.words[:_AUXILIARY_WORDS] if word in verbs}
        lemmas = set(seen.values()) or common
        forms = {form: lemma for form, lemma in verbs.items() if lemma in lemmas}
        return forms | seen | self.grammar.irregular_forms("AUX")

    def _guess(self, grammar: Grammar, seen: Lexicon, listed: Lexicon, lemmas: set[str]) -> Lexicon:
        """The lemmas of the vocabulary's words that the list does not give under this tag."""
        lemmas = lemmas | set(listed.values())
        examples = seen or {word: listed[word] for word in self.words if word in listed}
        edits, uses = count_edits(examples, grammar), Counter(examples.values())

        def merit(reading: tuple[str, float]) -> float:
            """A common edit to a common lemma wins."""
            lemma, support = reading
            return float(support**0.5 * (1 + uses[lemma]) / (self._rank(lemma) + 300))

        guessed = {}
        for word in (word for word in self.words if word.isalpha() and word not in listed):
            if found := [r for r in readings(word, edits, grammar) if r[0] in lemmas]:
                guessed[word] = max(found, key=merit)[0]
        return guessed

    def _excepted(self, lexicon: Lexicon, endings: Endings, given: set[str]) -> list[str]:
        """The words that must come out right, and the commonest lemmas' other forms that do not."""
        ranks: dict[str, int] = {}
        for rank, word in enumerate(self.words):
            if word in lexicon:
                ranks.setdefault(lexicon[word], rank)
        wanted, rare = [], []
        for word, lemma in lexicon.items():
            # Outside the vocabulary, a word may be taken for one inside that has more accents.
            if word in given or self._vocabulary.restored(word) in self._vocabulary.rows:
                wanted.append(word)
            elif apply_rules(word, endings) != lemma:
                rare.append(word)
        rare.sort(key=lambda word: ranks.get(lexicon[word], len(self.words) + len(word)))
        return wanted + rare[:_RARE_EXCEPTIONS]

    def _add_exceptions(
        self, rules: dict[str, Endings], tag: str, lexicon: Lexicon, given: set[str]
    ) -> None:
        endings, restored = rules[tag], self._vocabulary.restored
        for word in self._excepted(lexicon, endings, given):
            # Both ways, as `relations` finds a lemma's forms by the endings alone.
            found = {apply_rules(word, endings), lemma_of(word, tag, rules, restored)}
            if found != {lexicon[word]}:
                endings[START + word] = edit(word, lexicon[word])


def _commonest(uses: Uses) -> Lexicon:
    return dict(pair for pair, _ in reversed(uses.most_common()))


def _believed(uses: Uses, listed: Lexicon) -> Lexicon:
    """One use in a treebank does not outrank the list with a lemma that the list lacks."""
    lemmas = set(listed.values())
    return {
        form: lemma
        for form, lemma in _commonest(uses).items()
        if uses[form, lemma] > 1 or form not in listed or lemma in lemmas
    }


def _is_near(form: str, lemma: str) -> bool:
    """Or else a pair that is seen once may be a slip, or a mended typo."""
    return lemma[:2] == form[:2] and len(lemma) <= len(form) + 3


def _is_plain(word: str) -> bool:
    """Some treebanks spell a lemma in parts ("af_lopen"), or give two ("Akt|Akte")."""
    return re.sub("['.-]", "", word).isalpha()
