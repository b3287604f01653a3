"""A language's vocabulary and its fixed word vectors.

Two views of a word are joined: the words that stand beside it in the corpora, and an encoder's
embeddings of its pieces.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable
from itertools import count
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from safetensors import safe_open
from scipy import sparse
from sklearn.decomposition import PCA
from sklearn.preprocessing import normalize
from sklearn.utils.extmath import randomized_svd
from tokenizers import Tokenizer

from ppattach.packs.encoder import TOKENIZER, WEIGHTS
from ppattach.packs.lexicon import VECTOR_STEP
from ppattach.packs.profile import Profile
from ppattach.packs.vocabulary import UNKNOWN, spelling
from ppattach.packs.writing import write_record
from ppattach.text.tokens import Tokeniser
from ppattach.train.fast.corpora import Corpora
from ppattach.train.fast.settings import FastRecipe, Vectors
from ppattach.train.job import Job
from ppattach.train.large.export import embeddings_name
from ppattach.train.sources.reading import training_trees

Array = NDArray[Any]
_TRUSTED_COUNT = 8  # the neighbours of a rarer word count for less
_PIECE_SIZE = 192


def build_vectors(job: Job[FastRecipe], corpora: Corpora, profile: Profile, folder: Path) -> None:
    settings = job.recipe.vectors
    forms, text = _read(corpora, Tokeniser(profile))
    counts = Counter(dict(zip(forms, np.bincount(text).tolist(), strict=True)))
    for tree in training_trees(job.recipe.sources, job.places):
        counts.update(dict.fromkeys(tree.forms, settings.treebank_count))
    lemmas = sorted(set().union(*corpora.lemmas().values()))
    words, usual = _vocabulary(counts, lemmas, settings)
    rows = {word: row for row, word in enumerate(words)}
    text = np.array([rows.get(spelling(form), UNKNOWN) for form in forms], np.int32)[text]
    uses = np.bincount(text, minlength=len(words))[:, None]
    encoder = job.places.encoder(settings.encoder, settings.revision)
    views = [
        np.sqrt(uses / (uses + _TRUSTED_COUNT))
        * normalize(_neighbours(text, len(words), settings)),
        normalize(_pieces(usual, encoder.folder())),
    ]
    vectors = normalize(_principal(np.hstack(views), settings.size, whitening=0.5))
    write_record(folder / "words.json.gz", words)
    np.save(folder / "vectors.npy", _packed(vectors))


def _read(corpora: Corpora, tokeniser: Tokeniser) -> tuple[list[str], Array]:
    """The different forms, and the text as their numbers."""
    numbers: dict[str, int] = defaultdict(count().__next__)
    paragraphs = (paragraph for file in corpora.files for paragraph in corpora.paragraphs(file))
    forms = (form for paragraph in paragraphs for form in tokeniser.forms(paragraph))
    text = np.fromiter(map(numbers.__getitem__, forms), np.int32)
    return list(numbers), text


def _vocabulary(
    forms: Counter[str], lemmas: Iterable[str], settings: Vectors
) -> tuple[list[str], list[str]]:
    """The words by falling frequency, and the way that each is most often written."""
    counts: Counter[str] = Counter()
    usual: dict[str, str] = {}
    for form, uses in forms.most_common():
        counts[spelling(form)] += uses
        usual.setdefault(spelling(form), form)
    counts.update({spelling(word): settings.dictionary_count for word in lemmas if word.isalpha()})
    common = [word for word, _ in counts.most_common(settings.words)]
    words = ["", *(word for word in common if word and word.isprintable() and " " not in word)]
    return words, [usual.get(word, word) for word in words]


def _neighbours(text: Array, words: int, settings: Vectors) -> Array:
    """Positive mutual information with the words at each of four places, reduced."""
    blocks = [
        _information(text, np.roll(text, shift), words, settings.context_words * (3 - abs(shift)))
        for shift in (-2, -1, 1, 2)
    ]
    matrix = sparse.hstack(blocks, format="csr")
    lengths = np.sqrt((matrix * matrix).sum(1)) + 1e-6
    scaled = sparse.diags_array(lengths**-0.7) @ matrix
    left, strengths, _ = randomized_svd(scaled, settings.size, n_iter=3, random_state=0)
    vectors: Array = normalize(left * strengths**0.5)
    centred: Array = vectors - vectors[: words // 3].mean(0)
    return centred


def _information(text: Array, context: Array, words: int, width: int) -> Any:
    kept = context < width
    keys, counts = np.unique(
        text[kept].astype(np.int64) * width + context[kept], return_counts=True
    )
    rows, columns = np.divmod(keys, width)
    prior = np.bincount(columns, counts, width) ** 0.75
    shares = counts / np.bincount(rows, counts, words)[rows]
    information = np.log(shares / (prior / prior.sum())[columns]).clip(min=0)
    return sparse.csr_array((information, (rows, columns)), (words, width), np.float32)


def _pieces(forms: list[str], encoder: Path) -> Array:
    with safe_open(encoder / WEIGHTS, "numpy") as file:
        table = file.get_tensor(embeddings_name(file.keys()))
    tokenizer = Tokenizer.from_file(str(encoder / TOKENIZER))
    pieces = tokenizer.encode_batch([f" {form}" for form in forms], add_special_tokens=False)
    vectors = np.stack([table[found.ids or [0]].mean(0) for found in pieces])
    size = min(_PIECE_SIZE, *vectors.shape)
    return _principal(normalize(vectors - vectors.mean(0)), size, whitening=0.3)


def _principal(vectors: Array, size: int, whitening: float) -> Array:
    """The main components. A whitening of 1 would give them all the same variance."""
    analysis = PCA(size, random_state=0)
    components = analysis.fit_transform(vectors)
    scaled: Array = components / (analysis.explained_variance_ + 1e-9) ** (whitening / 2)
    return scaled


def _packed(vectors: Array) -> Array:
    """Four bits for each value. A rotation spreads the variance, so that one step suits all."""
    size = vectors.shape[1]
    rotation = np.linalg.qr(np.random.default_rng(0).normal(size=(size, size)))[0]
    vectors = vectors @ rotation * size**0.5
    vectors[UNKNOWN] = 0
    levels = np.clip(np.floor(vectors / VECTOR_STEP) + 8, 0, 15).astype(np.uint8)
    high, low = np.hsplit(levels, 2)
    packed: Array = high << 4 | low
    return packed
