"""What a recipe can say about a language's verbs, where its treebanks are too small to show it."""

from collections.abc import Iterator, Mapping
from itertools import product

from ppattach.train.settings import Settings

Lexicon = dict[str, str]  # form -> lemma
Changes = list[tuple[str, str]]


class Grammar(Settings):
    """A string of several words has spaces between them."""

    endings: dict[str, str] = {}  # a lemma's ending -> those that stand in its place
    stem_changes: Changes = []  # near the end of a form's stem, and what the lemma has there
    irregular: dict[str, str] = {}  # lemma -> forms
    clitics: str = ""
    clitic_hosts: tuple[str, ...] = ()  # the endings of the forms that take them unchanged
    clitic_accents: dict[str, str] = {}  # letters that a form has only before a clitic
    finite: dict[str, str] = {}  # lemma -> forms that take the affixes below
    prefixes: Changes = []  # a form's beginning, and what a prefix makes of it
    joints: Changes = []  # a form's end, and what it becomes before a suffix
    suffixes: str = ""

    def irregular_forms(self) -> Lexicon:
        return _inverted(self.irregular)

    def finite_forms(self, words: set[str]) -> Lexicon:
        """The listed forms, and those of the words that their affixes make of them."""
        listed = _inverted(self.finite)
        found: Lexicon = {}
        for form, lemma in listed.items():
            hosts = [new + form[len(old) :] for old, new in self.prefixes if form.startswith(old)]
            found |= dict.fromkeys(hosts, lemma)
            for host, (old, new) in product([form, *hosts], self.joints):
                if host.endswith(old):
                    stem = host.removesuffix(old) + new
                    found |= {stem + suffix: lemma for suffix in self.suffixes.split()}
        return {word: lemma for word, lemma in found.items() if word in words} | listed

    def hosts(self, word: str) -> Iterator[str]:
        """The word, and what it would be without each clitic that it may end in."""
        yield word
        for clitic in self.clitics.split():
            if word.endswith(clitic):
                host = word.removesuffix(clitic)
                plain = "".join(self.clitic_accents.get(letter, letter) for letter in host)
                if plain != host or host.endswith(self.clitic_hosts):
                    yield plain

    def stems(self, stem: str) -> Iterator[str]:
        for old, new in self.stem_changes:
            before, found, after = stem.rpartition(old)
            if found and len(after) <= 3:
                yield before + new + after


def _inverted(table: Mapping[str, str]) -> Lexicon:
    return {form: lemma for lemma, forms in table.items() for form in forms.split()}
