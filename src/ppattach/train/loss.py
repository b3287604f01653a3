"""How far a network's scores are from what is known."""

from torch import Tensor
from torch.nn import functional

from ppattach.train.examples import KINDS, UNKNOWN
from ppattach.train.scorer import Scores
from ppattach.train.settings import Learning
from ppattach.train.targets import Targets


def total_loss(scores: Scores, wanted: Targets, learning: Learning) -> Tensor:
    heads = -(scores.arcs.gather(2, wanted.heads) * wanted.chances).sum(-1)
    loss = heads[~wanted.phrases].sum()
    loss += learning.phrase_weight * (heads[wanted.phrases].sum() + _pin_loss(scores, wanted))
    for kind, found, labels in zip(KINDS, scores.labels, wanted.labels.unbind(-1), strict=True):
        loss += learning.label_weights.get(kind, 0) * functional.cross_entropy(
            found.flatten(0, 1), labels.flatten(), ignore_index=UNKNOWN, reduction="sum"
        )
    return loss + _meaning_loss(*scores.meanings, wanted) if scores.meanings else loss


def _meaning_loss(wishes: Tensor, words: Tensor, wanted: Targets) -> Tensor:
    """By words alone, each phrase must find its head among those of all the batch's phrases."""
    rows, nouns = wanted.phrases.nonzero(as_tuple=True)
    heads = words[rows, wanted.heads[rows, nouns, 0]]
    matches = wishes[rows, nouns].float() @ heads.T
    return -matches.log_softmax(-1).diagonal().sum()


def _pin_loss(scores: Scores, wanted: Targets) -> Tensor:
    """A pin names only the preposition, so the network supplies the noun."""
    rows, markers = (wanted.pins != UNKNOWN).nonzero(as_tuple=True)
    nouns, heads = scores.arcs[rows, markers].argmax(-1), wanted.pins[rows, markers]
    is_phrase = (nouns > markers) & ((heads < markers) | (heads > nouns))
    return -scores.arcs[rows, nouns, heads][is_phrase].sum()
