"""Checks that an exported network, in 8 bits and another runtime, is still the trained one."""

import logging
from itertools import chain, islice

import numpy as np

from ppattach.errors import PpattachError
from ppattach.parsing.parser import Parser
from ppattach.records.batch import Batch
from ppattach.records.parse import ROOT
from ppattach.train.scorer import Network
from ppattach.train.sources.reading import Material
from ppattach.train.tuning import answers

logger = logging.getLogger(__name__)
_SENTENCES = 100
_TOLERANCE = 0.03  # of the mean difference in the probability of a word's best head


def check_agreement(network: Network, parser: Parser, material: Material) -> None:
    usual = (example for example in chain(*material.tuning.values()) if not example.style)
    differences = []
    for example in islice(usual, _SENTENCES):
        [(scores, _)] = answers(network, [example])
        parse = parser(Batch([example.sentence()]))
        words, best = np.arange(len(example)), parse.options[:, 0]
        trained = scores.arcs[0].exp().cpu().numpy()[words, np.where(best == ROOT, words, best)]
        differences += np.abs(trained - parse.chances[:, 0]).tolist()
    difference = float(np.mean(differences or [0]))
    logger.info("the exported network's probabilities differ by %.4f on average", difference)
    if not difference <= _TOLERANCE:
        raise PpattachError(
            f"the exported network differs from the trained one (by {difference:.2f}); "
            "install the versions of torch and onnxruntime that docs/training.md names"
        )
