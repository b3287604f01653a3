"""Learns the pack's lemma rules.

The treebanks are too small to show most words. So their edits are tried on the whole
vocabulary, an edit is believed when it gives a dictionary word, and the resulting lexicon
is compressed to rules about endings.
"""

import re
import tomllib
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import product, takewhile
from pathlib import Path

from ppattach.io.files import read_lines
from ppattach.normalise import fold, unaccent
from ppattach.packs.profile import Profile, load_profile
from ppattach.text.inflection import plural
from ppattach.text.lemmas import START, apply_rules
from training.data import RECIPES, dictionary
from training.pack import seal, write_record
from training.treebanks import training_sets
from training.vectors import load_vectors

OPEN_TAGS = ("NOUN", "VERB", "ADJ")
Edits = dict[str, Counter[str]]  # ending removed -> endings put in its place
Lexicon = dict[str, str]


def build_lemma_rules(code: str) -> None:
    profile, words = load_profile(code), load_vectors(code)[0].words
    seen, known = _treebank_lexicons(code), _dictionary_lemmas(code)
    grammar = tomllib.loads((Path(__file__).parent / "verbs.toml").read_text("utf-8")).get(code, {})
    rules = {}
    for tag, lexicon in seen.items():
        guessed: Lexicon = {}
        if tag == "NOUN" and profile.plural_rules:
            guessed = _singulars(words, known[tag] | set(lexicon.values()), profile)
            if not RECIPES[code].sound_lemmas:
                lexicon = {w: n for w, n in lexicon.items() if guessed.get(w) not in known[tag]}
        elif tag in OPEN_TAGS:
            lemmas = known[tag] | set(lexicon.values())
            guessed = _guess(words, lexicon, lemmas, grammar if tag == "VERB" else {})
        if tag != "PROPN" or profile.head_final:
            irregular = _listed(grammar.get("irregular", {})) if tag in ("VERB", "AUX") else {}
            guessed |= _finite(grammar, set(words)) if tag == "VERB" else {}
            rules[tag] = _compress(
                guessed | lexicon | irregular, general=tag in (*OPEN_TAGS, "PROPN")
            )
    write_record(code, "lemmas.json.gz", rules)
    seal(code)


def _treebank_lexicons(code: str) -> dict[str, Lexicon]:
    counts: Counter[tuple[str, str, str]] = Counter()
    for sentences in training_sets(code).values():
        for s in sentences:
            counts.update(zip(s.tags, map(fold, s.forms), s.lemmas, strict=True))
    lexicons: dict[str, Lexicon] = defaultdict(dict)
    for (tag, form, lemma), n in counts.most_common():
        if lemma and form.replace("'", "").isalpha() and (n > 1 or lemma[:2] == form[:2]):
            lexicons[tag].setdefault(form, _whole(lemma))
    return lexicons


def _whole(lemma: str) -> str:
    """The Basque treebank spells derived words in parts: "jakin+araz", "goi+-+bilera"."""
    return re.sub("[+!]", "", re.sub(r"(?<=[a-z+]{4})araz$", "arazi", lemma))


def _dictionary_lemmas(code: str) -> dict[str, set[str]]:
    lemmas = defaultdict(set)
    for line in read_lines(dictionary("es" if code == "en" else code)):
        own, tag, english, _ = line.split("\t")
        lemmas[tag].add(fold(english if code == "en" else own))
    return lemmas


def _singulars(words: list[str], nouns: set[str], profile: Profile) -> Lexicon:
    """A plural that the dictionary lists in its own right ("recursos") is still a plural."""
    plurals = {form: noun for noun in sorted(nouns) if (form := plural(noun, profile)) != noun}
    return {word: plurals.get(word, word) for word in words if word in plurals or word in nouns}


def _listed(table: dict[str, str]) -> Lexicon:
    return {form: lemma for lemma, forms in table.items() for form in forms.split()}


def _finite(grammar: dict, words: set[str]) -> Lexicon:
    """The listed finite forms, and the words that their affixes make of them."""
    listed, found = _listed(grammar.get("finite", {})), {}
    for form, lemma in listed.items():
        hosts = [new + form[len(old) :] for old, new in grammar["prefixes"] if form.startswith(old)]
        found |= dict.fromkeys(hosts, lemma)
        for host, (old, new) in product([form, *hosts], grammar["joints"]):
            if host.endswith(old):
                stem = host.removesuffix(old) + new
                found |= {stem + suffix: lemma for suffix in grammar["suffixes"].split()}
    return {word: lemma for word, lemma in found.items() if word in words} | listed


def _edit(form: str, lemma: str) -> tuple[str, str]:
    shared = len(list(takewhile(lambda pair: pair[0] == pair[1], zip(form, lemma, strict=False))))
    return form[shared:], lemma[shared:]


def _guess(words: list[str], lexicon: Lexicon, lemmas: set[str], grammar: dict) -> Lexicon:
    edits: Edits = defaultdict(Counter)
    for form, lemma in lexicon.items():
        removed, added = _edit(form, lemma)
        if len(form) - len(removed) > 2:
            edits[removed][added] += 1
    for added, endings in grammar.get("endings", {}).items():
        for removed in endings.split():
            edits[removed][added] += 5
    ranks, uses = {word: rank for rank, word in enumerate(words)}, Counter(lexicon.values())
    guessed = {}
    for word in filter(str.isalpha, words):
        found = [(lemma, n) for lemma, n in _readings(word, edits, grammar) if lemma in lemmas]
        if found:  # a common edit to a common lemma wins
            guessed[word] = max(
                found,
                key=lambda f: f[1] ** 0.5 * (1 + uses[f[0]]) / (ranks.get(f[0], len(words)) + 300),
            )[0]
    return guessed


def _readings(word: str, edits: Edits, grammar: dict) -> Iterator[tuple[str, float]]:
    hosts = [word]
    for clitic in grammar.get("clitics", "").split():
        host = word.removesuffix(clitic)
        if host != word and (host.endswith(("r", "ndo")) or not host.isascii()):
            hosts.append(unaccent(host.replace("ñ", "N")).replace("N", "ñ"))
    for host in hosts:
        for cut in range(1, len(host) + 1):
            for added, n in edits.get(host[cut:], {}).items():
                if n > 1 or cut > 3:
                    yield host[:cut] + added, n
                    for changed in _stems(host[:cut], grammar) if host[cut:] else ():
                        yield changed + added, n / 4


def _stems(stem: str, grammar: dict) -> Iterator[str]:
    for old, new in grammar.get("stem_changes", []):
        before, found, after = stem.rpartition(old)
        if found and len(after) <= 3:
            yield before + new + after


def _compress(lexicon: Lexicon, general: bool) -> dict[str, tuple[int, str]]:
    """Ever longer endings, each kept only where most of its words break the shorter ones' rule."""
    edits = {word: _edit(word, lemma) for word, lemma in lexicon.items()}
    rules: dict[str, tuple[int, str]] = {}
    for size in range(1, 9) if general else ():
        groups = defaultdict(Counter)
        for word, (removed, added) in edits.items():
            if len(word) > size:
                groups[word[-size:]][len(removed), added] += 1
        for ending, votes in groups.items():
            (cut, added), n = votes.most_common(1)[0]
            if (
                n > 2
                and cut <= size
                and apply_rules("-" + ending, rules) != "-" + ending[: size - cut] + added
            ):
                rules[ending] = (cut, added)
    exceptions = {
        START + word: (len(removed), added)
        for word, (removed, added) in edits.items()
        if apply_rules(word, rules) != lexicon[word]
    }
    return rules | exceptions
