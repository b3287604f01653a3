"""Compresses a lexicon to rules about endings, which also reach the words that it lacks."""

from collections import Counter, defaultdict

from ppattach.packs.lexicon import Endings
from ppattach.train.fast.grammar import Lexicon

Edit = tuple[int, str]  # how many letters to cut, and what to add
_LEAD = 3  # a rule must mend this many more words than it spoils
_LONGEST_RULE = 14


def swap(form: str, lemma: str) -> tuple[str, str]:
    """The ending that is removed, and the one that is added."""
    shared = min(len(form), len(lemma))
    while not lemma.startswith(form[:shared]):
        shared -= 1
    return form[shared:], lemma[shared:]


def edit(form: str, lemma: str) -> Edit:
    removed, added = swap(form, lemma)
    return len(removed), added


def general_rules(lexicon: Lexicon) -> Endings:
    """Ever longer endings, each kept only where its words break the shorter ones' rule."""
    edits = {word: edit(word, lemma) for word, lemma in lexicon.items()}
    rules: Endings = {}

    def refine(words: list[str], size: int, inherited: Edit) -> None:
        groups = defaultdict(list)
        for word in words:
            if len(word) >= size:
                groups[word[-size:]].append(word)
        for ending, group in groups.items():
            if len(group) < _LEAD:
                continue
            votes = Counter(map(edits.__getitem__, group))
            rule = max(votes, key=lambda found: votes[found] * (found[0] <= size))
            if rule[0] <= size and votes[rule] >= votes[inherited] + _LEAD:
                rules[ending] = rule
            else:
                rule = inherited
            if len(group) - votes[rule] >= _LEAD and size < _LONGEST_RULE:
                refine(group, size + 1, rule)

    refine(list(edits), 1, (0, ""))
    return rules
