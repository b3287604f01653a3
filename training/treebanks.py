"""Gold trees, carried over to the words that our tokeniser finds."""

from bisect import bisect_right
from dataclasses import replace

from ppattach.io.conllu import read_blocks
from ppattach.packs.profile import load_profile
from ppattach.records.parse import ROOT, Tree
from ppattach.records.sentence import Given, Sentence
from ppattach.text.tokens import Tokeniser
from training.data import RECIPES, treebank

COLUMNS = ("lemmas", "tags", "genders", "numbers", "cases", "relations")
TEACHER_ONLY_WORDS = 130_000


def gold(name: str, part: str = "all") -> list[Tree]:
    """A treebank's sentences: "all", every tenth ("tune"), or the others ("train")."""
    blocks = enumerate(read_blocks(treebank(name)))
    kept = (b for i, b in blocks if part == "all" or (i % 10 == 9) == (part == "tune"))
    return [block.tree() for block in kept]


def training_sets(code: str) -> dict[str, list[Tree]]:
    recipe = RECIPES[code]
    return {name: gold(name, "all" if recipe.tuning else "train") for name in recipe.treebanks}


def tuning_set(code: str) -> list[Tree]:
    """Sentences that no network trains on."""
    recipe = RECIPES[code]
    if recipe.tuning:
        return [sentence for name in recipe.tuning for sentence in gold(name)]
    return [sentence for name in recipe.treebanks for sentence in gold(name, "tune")]


def teacher_sets(code: str) -> dict[str, list[Tree]]:
    """What the teacher trains on, and its tuning set, in our own words."""
    sets = training_sets(code)
    for name in RECIPES[code].teacher_only:
        sentences = [sentence for sentence in gold(name) if 8 <= len(sentence) <= 60]
        sets[name] = sentences[: len(sentences) * TEACHER_ONLY_WORDS // sum(map(len, sentences))]
    sets["tune"] = tuning_set(code)
    tokeniser = Tokeniser(load_profile(code))
    return {name: [retokenised(s, tokeniser) for s in found] for name, found in sets.items()}


def tagged(gold: Tree) -> Sentence:
    """Its words and their labels, without the tree."""
    given = Given({column: getattr(gold, column) for column in COLUMNS if column != "relations"})
    return Sentence(gold.text, gold.forms, gold.starts, gold.ends, given=given)


def retokenised(source: Tree, tokeniser: Tokeniser) -> Tree:
    """Each of our tokens takes the labels of the highest gold word in it."""
    words, empty = tokeniser.sentence(source.text), {column: [] for column in (*COLUMNS, "heads")}
    target = replace(source, forms=words.forms, starts=words.starts, ends=words.ends, **empty)
    owners = [max(bisect_right(target.starts, start) - 1, 0) for start in source.starts]
    depths = [_depth(source.heads, word) for word in range(len(source))]
    chosen: dict[int, int] = {}
    for word in sorted(
        range(len(source)), key=lambda w: (source.tags[w] != "ADP" or _alone(source, w), depths[w])
    ):
        chosen.setdefault(owners[word], word)
    for token in range(len(target)):
        word = chosen.get(token, bisect_right(source.starts, target.starts[token]) - 1)
        for column in COLUMNS:
            values = getattr(source, column)
            getattr(target, column).append(values[word])
        target.heads.append(_outer_head(source, word, owners))
        if token not in chosen:  # a later piece of a gold word that we split
            target.heads[-1] = owners[word]
            target.relations[-1] = "flat" if target.forms[token].isalnum() else "punct"
    return target


def _alone(sentence: Tree, word: int) -> bool:
    """False for the first word of a contraction, which stands for it whatever its depth."""
    return word + 1 == len(sentence) or sentence.starts[word + 1] != sentence.starts[word]


def _outer_head(sentence: Tree, word: int, owners: list[int]) -> int:
    head = sentence.heads[word]
    while head != ROOT and owners[head] == owners[word]:
        head = sentence.heads[head]
    return ROOT if head == ROOT else owners[head]


def _depth(heads: list[int], word: int) -> int:
    return 0 if heads[word] == ROOT else 1 + _depth(heads, heads[word])
