"""Fits the weights that place phrases in a language with no network."""

from collections import Counter

import numpy as np
from scipy import sparse

from ppattach.evaluation.cases import gold_cases
from ppattach.packs.pack import position_pack
from ppattach.packs.profile import load_profile
from ppattach.parsing.position import PositionParser
from ppattach.parsing.position_features import position_features
from ppattach.phrases.finding import word_order
from training.algebra import fit_softmax
from training.pack import seal, write_record
from training.treebanks import tagged, training_sets

MIN_USES = 4
LENDERS = {"es": "marker-before", "eu": "marker-after"}  # one language of each word order


def fit_position(code: str) -> None:
    if code not in LENDERS:
        return
    profile, rows, sizes, answers = load_profile(code), [], [], []
    parser, order = PositionParser(profile, position_pack(profile)), word_order(profile)
    for gold in (sentence for found in training_sets(code).values() for sentence in found):
        nouns = {case.noun.start for case in gold_cases(gold, profile)}
        chunks = parser.chunks(tagged(gold))
        for phrase in order.marked(chunks, range(len(chunks))):
            features = position_features(chunks, phrase, profile)
            if gold.starts[phrase.noun] in nouns and gold.heads[phrase.noun] in features:
                rows += features.values()
                sizes.append(len(features))
                answers += [word == gold.heads[phrase.noun] for word in features]
    names = [
        name for name, n in Counter(name for row in rows for name in row).items() if n >= MIN_USES
    ]
    columns = {name: column for column, name in enumerate(names)}
    cells = np.array(
        [(i, columns[name]) for i, row in enumerate(rows) for name in row if name in columns]
    ).T
    matrix = sparse.csr_array((np.ones(cells.shape[1]), tuple(cells)), (len(rows), len(names)))
    weights = fit_softmax(matrix, np.array(sizes), np.array(answers, float), penalty=2.0)
    write_record(
        LENDERS[code],
        "position.json.gz",
        {n: round(w, 2) for n, w in zip(names, weights.tolist(), strict=True) if abs(w) > 0.02},
    )
    seal(LENDERS[code])
