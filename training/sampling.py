"""Chooses the raw sentences that the teacher labels."""

import math
import random
from collections import Counter
from collections.abc import Iterator
from itertools import chain
from pathlib import Path

import sentencex

from ppattach.io.files import read_lines
from ppattach.packs.profile import Profile, load_profile
from ppattach.resolver import Resolver, load
from ppattach.text.tokens import Tokeniser
from training.contrasts import contrasts
from training.data import RECIPES, corpora, work_folder
from training.prose import marked_prose
from training.spelling import modernised
from training.treebanks import training_sets
from training.variants import Varier

POOL = 12  # words looked at for each word chosen
DOUBT_POOL = 4


def sample(code: str) -> list[str]:
    """The first round's sentences, shuffled."""
    path = work_folder(code) / "sample.txt"
    if not path.exists():
        rng = random.Random(0)
        chosen = [
            text
            for found in _by_corpus(code, RECIPES[code].labelled_words, POOL, rng)
            for text in found
        ]
        rng.shuffle(chosen)
        # Headlines and typed queries have no full stop.
        chosen = [text.rstrip(". ") if rng.random() < 0.07 else text for text in chosen]
        path.write_text("\n".join(chosen), encoding="utf-8")
    return path.read_text(encoding="utf-8").splitlines()


def doubtful_sample(code: str) -> list[str]:
    """The second round's: new sentences whose phrases the first student is least sure of."""
    path = work_folder(code) / "doubtful.txt"
    if not path.exists():
        resolver, old, chosen = load(code), set(sample(code)), []
        for found in _by_corpus(
            code, RECIPES[code].doubtful_words * DOUBT_POOL, 3, random.Random(1)
        ):
            chosen += _most_doubtful([text for text in found if text not in old], resolver)
        path.write_text("\n".join(chosen), encoding="utf-8")
    return path.read_text(encoding="utf-8").splitlines()


def varied_sample(code: str) -> list[str]:
    """Also for the second round: variants of the treebanks and the model-labelled sentences."""
    if not (copies := RECIPES[code].variants):
        return []
    profile, varier = load_profile(code), Varier(code, random.Random(2))
    tokeniser = Tokeniser(profile)
    trees = (tokeniser.sentence(s.text) for found in training_sets(code).values() for s in found)
    prose = (sentence for found in marked_prose(code).values() for sentence, _ in found)
    sources = [s for s in chain(trees, prose) if _is_instructive(s.forms, profile)] * copies
    sources += [contrast.sentence for contrast in contrasts(code, "train")[::2]]
    return list(map(varier.variant, sources))


def _is_instructive(forms: list[str], profile: Profile) -> bool:
    """Of a usual length, with a phrase worth learning from."""
    is_hard = (form in profile.prepositions and form not in profile.easy_markers for form in forms)
    return 7 <= len(forms) <= 50 and (not profile.prepositions or any(is_hard))


def _most_doubtful(texts: list[str], resolver: Resolver) -> list[str]:
    doubts = dict.fromkeys(texts, 0.0)
    for batch in resolver.batches(map(resolver.reader.tokeniser.sentence, texts)):
        for phrase in resolver.find(batch).items:
            sentence, chance = batch.sentences[phrase.sentence], max(phrase.candidates.values())
            # Capped, or lists and fragments that nobody can parse would come first.
            doubts[sentence.text] += min(1 - chance, 0.4) / (len(sentence) + 4)
    return sorted(doubts, key=lambda text: -doubts[text])[: len(doubts) // DOUBT_POOL]


def _by_corpus(code: str, words: int, pool: int, rng: random.Random) -> Iterator[list[str]]:
    """From each corpus its share: half at random, and half most like the treebanks."""
    sentences = (s for found in training_sets(code).values() for s in found)
    target = Counter(_kind(form) for sentence in sentences for form in sentence.forms)
    for corpus in corpora(code):
        share = int(words * RECIPES[code].shares.get(corpus.name.split(".")[0], 0))
        yield _choose(_pool(corpus, load_profile(code), share * pool, rng), target, share)


def _kind(form: str) -> str:
    if form.isdigit():
        return "0" * len(form)
    return "Name" if form[0].isupper() and len(form) > 4 else form


def _pool(corpus: Path, profile: Profile, words: int, rng: random.Random) -> dict[str, list[str]]:
    """Random sentences that hold a phrase worth learning from."""
    tokeniser = Tokeniser(profile)
    paragraphs = [line for line in read_lines(corpus, strict=False) if len(line) > 30]
    rng.shuffle(paragraphs)
    pool: dict[str, list[str]] = {}
    while paragraphs and words > 0:
        for text in sentencex.segment(profile.code, modernised(paragraphs.pop())):
            forms = tokeniser.forms(text)
            if _is_instructive(forms, profile) and not text[0].islower():
                pool[" ".join(text.split())] = [_kind(form) for form in forms]
                words -= len(forms)
    return pool


def _choose(pool: dict[str, list[str]], target: Counter[str], words: int) -> list[str]:
    """Moore and Lewis's selection: by how much likelier the words are in the target text."""
    source = Counter(kind for kinds in pool.values() for kind in kinds)
    scale = target.total() / max(source.total(), 1)
    gain = {kind: math.log((target[kind] + 2) / (n * scale + 2)) for kind, n in source.items()}
    alike = sorted(pool, key=lambda text: -sum(map(gain.get, pool[text])) / (len(pool[text]) + 8))
    chosen: dict[str, None] = {}
    for pair in zip(alike, pool, strict=True):
        for text in pair:
            if words > 0 and text not in chosen:
                chosen[text] = None
                words -= len(pool[text])
    return list(chosen)
