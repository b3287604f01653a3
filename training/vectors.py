"""A language's vocabulary and its fixed word vectors.

Three views of a word are joined: the words that stand beside it in the corpora, the
encoder's embeddings of its pieces, and a sentence encoder's reading of it alone.
"""

import logging
from collections import Counter, defaultdict
from itertools import count

import numpy as np
from scipy import sparse
from transformers import AutoModel, AutoTokenizer

from ppattach.io.files import read_lines
from ppattach.packs.lexicon import VECTOR_STEP
from ppattach.packs.profile import load_profile
from ppattach.packs.vocabulary import Vocabulary, spelling
from ppattach.records.sentence import Sentence
from ppattach.text.tokens import Tokeniser
from training.algebra import principal, truncated_svd, unit
from training.data import RECIPES, corpora, dictionary, work_folder
from training.encoder import Encoder
from training.spelling import modernised
from training.treebanks import training_sets

DIMENSIONS = 128
WORDS = 90_000
CONTEXT_WORDS = 3000
MEANING_WORDS = 32_000  # the sentence encoder is slow: it reads these, and the rest are fitted


def load_vectors(code: str) -> tuple[Vocabulary, np.ndarray]:
    """The vocabulary, and its vectors as levels from 0 to 15."""
    folder = work_folder(code)
    words = (folder / "words.txt").read_text(encoding="utf-8").split("\n")
    return Vocabulary(words), np.load(folder / "vectors.npy")


def build_vectors(code: str) -> None:
    if (work_folder(code) / "vectors.npy").exists():
        return
    forms, text = _read_corpora(code)
    form_counts = np.bincount(text)
    words, usual = _vocabulary(code, _totals(forms, form_counts))
    rows = {word: row for row, word in enumerate(words)}
    text = np.array([rows.get(spelling(form), 0) for form in forms], np.int32)[text]
    counts = np.bincount(text, minlength=len(words))
    trust = np.sqrt(counts / (counts + 8.0))[:, None]
    views = [trust * unit(_neighbours(text, len(words))), unit(_pieces(code, usual))]
    if RECIPES[code].meaning_encoder:
        views.append(0.9 * unit(_meanings(code, usual, np.hstack(views))))
    vectors = unit(principal(np.hstack(views), DIMENSIONS, whitening=0.5))
    # A rotation spreads the variance evenly, so that one step suits every dimension.
    rotation = np.linalg.qr(np.random.default_rng(0).normal(size=(DIMENSIONS, DIMENSIONS)))[0]
    vectors = vectors @ rotation * DIMENSIONS**0.5
    vectors[0] = 0
    (work_folder(code) / "words.txt").write_text("\n".join(words), encoding="utf-8")
    np.save(
        work_folder(code) / "vectors.npy",
        np.clip(np.floor(vectors / VECTOR_STEP) + 8, 0, 15).astype(np.uint8),
    )
    logging.info("%s: vectors for %d words", code, len(words))


def _read_corpora(code: str) -> tuple[list[str], np.ndarray]:
    tokeniser, ids = Tokeniser(load_profile(code)), defaultdict(count().__next__)
    parts = []
    for corpus in corpora(code):
        lines = (tokeniser.forms(line) for line in read_lines(corpus, strict=False))
        parts.append(np.fromiter((ids[form] for forms in lines for form in forms), np.int32))
    return [modernised(form) if code == "es" else form for form in ids], np.concatenate(parts)


def _totals(forms: list[str], counts: np.ndarray) -> Counter[str]:
    totals: Counter[str] = Counter()
    for form, n in zip(forms, counts.tolist(), strict=True):
        totals[form] += n
    return totals


def _vocabulary(code: str, forms: Counter[str]) -> tuple[list[str], list[str]]:
    """The words, and the way that each is most often written."""
    counts, usual = Counter(), {}
    for sentences in training_sets(code).values():
        for form in (form for sentence in sentences for form in sentence.forms):
            forms[form] += 20  # the treebanks are the kind of text that users bring
    for form, n in forms.most_common():
        counts[spelling(form)] += n
        usual.setdefault(spelling(form), form)
    entries = (line.split("\t") for line in read_lines(dictionary("es" if code == "en" else code)))
    lemmas = {spelling(e[2] if code == "en" else e[0]) for e in entries}
    counts.update(
        dict.fromkeys(
            (lemma for lemma in sorted(lemmas) if lemma.isalpha()), 6 if code == "eu" else 15
        )
    )
    words = [
        "",
        *(w for w, _ in counts.most_common(WORDS) if w and w.isprintable() and " " not in w),
    ]
    return words, [usual.get(word, word) or "." for word in words]


def _neighbours(text: np.ndarray, size: int) -> np.ndarray:
    """Positive mutual information with the words at each of four places, reduced."""
    blocks = []
    for shift in (-2, -1, 1, 2):
        context = np.roll(text, shift)
        width = CONTEXT_WORDS * (3 - abs(shift))
        keep = context < width
        keys, n = np.unique(
            text[keep].astype(np.uint32) * np.uint32(width) + context[keep].astype(np.uint32),
            return_counts=True,
        )
        row, column = np.divmod(keys, width)
        prior = np.bincount(column, n, width) ** 0.75
        information = np.log(n / np.bincount(row, n, size)[row] / (prior / prior.sum())[column])
        kept = information > 0
        blocks.append(
            sparse.csr_array(
                (information[kept], (row[kept], column[kept])), (size, width), np.float32
            )
        )
    matrix = sparse.hstack(blocks, format="csr")
    lengths = np.sqrt((matrix * matrix).sum(1)) + 1e-6
    left, strengths, _ = truncated_svd(sparse.diags_array(lengths**-0.7) @ matrix, DIMENSIONS)
    vectors = unit(left * strengths**0.5)
    return vectors - vectors[: size // 3].mean(0)


def _pieces(code: str, forms: list[str]) -> np.ndarray:
    name = RECIPES[code].piece_encoder
    table = AutoModel.from_pretrained(name).get_input_embeddings().weight.detach().numpy()
    pieces = AutoTokenizer.from_pretrained(name)(
        [f" {form}" for form in forms], add_special_tokens=False
    )
    vectors = np.stack([table[ids or [0]].mean(0) for ids in pieces["input_ids"]])
    return principal(unit(vectors - vectors.mean(0)), 192, whitening=0.3)


def _meanings(code: str, forms: list[str], views: np.ndarray) -> np.ndarray:
    encoder = Encoder(RECIPES[code].meaning_encoder)
    sentences = [Sentence(form, [form], [0], [len(form)]) for form in forms[:MEANING_WORDS]]
    encoder.quantise(sentences[::100])
    read = principal(unit(encoder.encode(sentences).astype(np.float32)), DIMENSIONS, whitening=0.3)
    known = views[:MEANING_WORDS]
    mapping = np.linalg.solve(known.T @ known + np.eye(known.shape[1]), known.T @ read)
    return np.vstack([read, views[MEANING_WORDS:] @ mapping])
