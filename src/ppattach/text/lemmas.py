"""Lemmas and cases, by the longest ending that has a rule."""

import unicodedata
from collections.abc import Callable, Mapping
from typing import TypeVar

from ppattach.normalise import unaccent
from ppattach.packs.lexicon import Endings

START = "^"  # a rule whose ending begins with this is for one whole word
LONGEST = 40
# Beside each tag's rules, a pack may have two kinds that lead to another form of the word.
CLITICS = "clitics"  # they take pronouns off a verb
PLAINER = "plainer "  # and then a tag: they change a rare ending for a common one
VERBS = ("VERB", "AUX")
_STRESS = "\N{COMBINING ACUTE ACCENT}"

Rule = TypeVar("Rule")


def longest_match(word: str, rules: Mapping[str, Rule]) -> Rule | None:
    marked = START + word
    for start in range(max(len(marked) - LONGEST, 0), len(marked)):
        if (rule := rules.get(marked[start:])) is not None:
            return rule
    return None


def apply_rules(word: str, endings: Endings) -> str:
    cut, added = longest_match(word, endings) or (0, "")
    return word[: len(word) - cut] + added or word


def lemma_of(
    word: str, tag: str, rules: Mapping[str, Endings], restored: Callable[[str], str]
) -> str:
    """Of a folded word. `restored` gives the known word that differs only in its accents."""
    endings = rules.get(tag, {})
    if START + word not in endings:
        word = _accented(word, restored(word))
    if START + word not in endings:
        host = _host(word, rules) if tag in VERBS else None
        word = restored(host) if host else apply_rules(word, rules.get(PLAINER + tag, {}))
    lemma = apply_rules(word, endings)
    # A hyphen may join an ending to a name: "UPV-ko".
    return lemma if lemma == word else lemma.removesuffix("-") or word


def unstressed(word: str) -> str:
    return unicodedata.normalize("NFC", unicodedata.normalize("NFD", word).replace(_STRESS, ""))


def _accented(typed: str, known: str) -> str:
    """People leave accents out, but one that they typed is meant."""
    if typed == known or all(a in (b, unaccent(b)) for a, b in zip(typed, known, strict=False)):
        return known
    return typed


def _host(word: str, rules: Mapping[str, Endings]) -> str | None:
    """The "cuenta" of "cuéntamelo". Its accent shows that the last letters are pronouns."""
    host = apply_rules(word, rules.get(CLITICS, {}))
    return unstressed(host) if host not in (word, unstressed(host)) else None
