"""A language's vocabulary, and the views of each word that its vector is learnt from.

They are the words that stand beside it in the corpora, an encoder's embeddings of its pieces,
and what a sentence encoder makes of it.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable
from itertools import chain, count
from pathlib import Path
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray
from safetensors import safe_open
from scipy import sparse
from sklearn.decomposition import PCA
from sklearn.preprocessing import normalize
from sklearn.utils.extmath import randomized_svd
from tokenizers import Tokenizer

from ppattach.packs.encoder import TOKENIZER, WEIGHTS
from ppattach.packs.profile import Profile
from ppattach.packs.vocabulary import UNKNOWN, spelling
from ppattach.packs.writing import write_record
from ppattach.streams import batched
from ppattach.text.tokens import Tokeniser
from ppattach.train.fast.corpora import Corpora
from ppattach.train.fast.settings import FastRecipe, Vectors
from ppattach.train.job import Job
from ppattach.train.large.export import embeddings_name
from ppattach.train.large.network import load_encoder
from ppattach.train.precision import fast_type
from ppattach.train.sources.reading import training_trees

Array = NDArray[Any]
_TRUSTED_COUNT = 8  # the neighbours of a rarer word count for less
_BATCH_SIZE = 400
VIEWS = "training/views.npy"  # in a folder, which keeps it out of the pack


def build_views(job: Job[FastRecipe], corpora: Corpora, profile: Profile, folder: Path) -> None:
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
    trust = np.sqrt(uses / (uses + _TRUSTED_COUNT))
    views = [trust * _scaled(_neighbours(text, len(words), settings))]
    for model, view in ((settings.pieces, _pieces), (settings.meanings, _meanings)):
        if model:
            found = view(usual, job.places.encoder(model.encoder, model.revision).folder())
            views.append(_scaled(_principal(found, settings.view_size)))
    joined = np.hstack(views).astype(np.float16)
    joined[UNKNOWN] = 0
    write_record(folder / "words.json.gz", words)
    (folder / VIEWS).parent.mkdir(exist_ok=True)
    np.save(folder / VIEWS, joined)


def _read(corpora: Corpora, tokeniser: Tokeniser) -> tuple[list[str], Array]:
    """The different forms, and the text as their numbers."""
    numbers: dict[str, int] = defaultdict(count().__next__)
    forms = (form for paragraph in chain(*corpora.texts) for form in tokeniser.forms(paragraph))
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
    return np.stack([table[found.ids or [0]].mean(0) for found in pieces])


@torch.inference_mode()
def _meanings(forms: list[str], folder: Path) -> Array:
    """The mean of the encoder's last states, for each word alone."""
    encoder = load_encoder(folder, None, fast_type())
    tokenizer = Tokenizer.from_file(str(folder / TOKENIZER))
    tokenizer.no_padding()
    pieces = [found.ids for found in tokenizer.encode_batch(forms)]
    sizes = np.array(list(map(len, pieces)))
    vectors = np.zeros((len(forms), encoder.config.hidden_size), np.float32)
    for size in np.unique(sizes):
        for rows in batched((sizes == size).nonzero()[0], lambda _: 1, _BATCH_SIZE):
            states = encoder(torch.tensor([pieces[row] for row in rows])).last_hidden_state
            vectors[rows] = states.float().mean(1)
    return vectors


def _principal(vectors: Array, size: int) -> Array:
    """The main components, with their variances brought a little closer together."""
    analysis = PCA(min(size, *vectors.shape), random_state=0)
    components = analysis.fit_transform(normalize(vectors - vectors.mean(0)))
    scaled: Array = components / (analysis.explained_variance_ + 1e-9) ** 0.2
    return scaled


def _scaled(vectors: Array) -> Array:
    """So that each word's values are about 1 in size."""
    scaled: Array = normalize(vectors) * vectors.shape[1] ** 0.5
    return scaled
