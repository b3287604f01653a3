"""What a recipe can say about a language's words, where its treebanks are too small to show it."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import product

from ppattach.packs.lexicon import Endings
from ppattach.text.lemmas import CLITICS, PLAINER, VERBS
from ppattach.train.settings import Settings

Lexicon = dict[str, str]  # form -> lemma
Changes = list[tuple[str, str]]


class Grammar(Settings):
    """A string of several words has spaces between them."""

    endings: dict[str, str] = {}  # a lemma's ending -> those that stand in its place
    stem_changes: Changes = []  # near the end of a form's stem, and what the lemma has there
    irregular: dict[str, str] = {}  # lemma -> forms
    plurals: dict[str, str] = {}  # noun -> irregular forms
    paradigms: dict[str, str] = {}  # as `endings`, for forms that are made for every known verb
    plainer: dict[str, dict[str, str]] = {}  # tags -> a common ending -> rarer ones of its lemma
    clitics: str = ""  # pronouns, and clusters of them, that are joined to a verb
    clitic_joints: Changes = []  # an ending with such a pronoun, and what the verb alone has
    clitic_hosts: dict[str, str] = {}  # lemma -> forms that are its own only before a pronoun
    finite: dict[str, str] = {}  # lemma -> forms that take the affixes below
    prefixes: Changes = []  # a form's beginning, and what a prefix makes of it
    joints: Changes = []  # a form's end, and what it becomes before a suffix
    suffixes: str = ""

    def irregular_forms(self, tag: str) -> Lexicon:
        if tag not in VERBS:
            return _inverted(self.plurals) if tag == "NOUN" else {}
        hosts = product(_inverted(self.clitic_hosts).items(), self.clitics.split())
        return {host + clitic: lemma for (host, lemma), clitic in hosts} | _inverted(self.irregular)

    def conjugated(self, verbs: Iterable[str]) -> Lexicon:
        found: Lexicon = {}
        for verb, (ending, others) in product(verbs, self.paradigms.items()):
            if verb.endswith(ending) and (stem := verb.removesuffix(ending)):
                found |= {stem + other: verb for other in others.split()}
        return found

    def reductions(self) -> dict[str, Endings]:
        """The rules that lead from a form to another, under their names in a pack."""
        clitics = dict.fromkeys(self.clitics.split(), "") | dict(self.clitic_joints)
        changes = {CLITICS: clitics}
        for tags, table in self.plainer.items():
            changes |= {PLAINER + tag: _inverted(table) for tag in tags.split()}
        return {
            name: {old: (len(old), new) for old, new in table.items()}
            for name, table in changes.items()
        }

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

    def stems(self, stem: str) -> Iterator[str]:
        for old, new in self.stem_changes:
            before, found, after = stem.rpartition(old)
            if found and len(after) <= 3:
                yield before + new + after


def _inverted(table: Mapping[str, str]) -> Lexicon:
    return {form: lemma for lemma, forms in table.items() for form in forms.split()}
