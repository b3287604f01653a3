"""Notices trees in a scheme that repair cannot work in."""

from collections import Counter
from collections.abc import Iterable, Sequence

from ppattach.records.parse import Analysis, base
from ppattach.repair.judgement import Claim
from ppattach.repair.schemes import NOUN_HEADS

_UNIVERSAL = frozenset(
    "acl advcl advmod amod appos aux case cc ccomp clf compound conj cop csubj dep det discourse "
    "dislocated expl fixed flat goeswith iobj list mark nmod nsubj nummod obj obl orphan parataxis "
    "punct reparandum root vocative xcomp".split()
)
_SPACY = frozenset(
    "acomp agent attr auxpass csubjpass dative dobj intj meta neg npadvmod nsubjpass oprd pcomp "
    "pobj poss preconj predet prep prt quantmod relcl".split()
)
_TELLTALES = {
    "TIGER": {"sb", "nk", "oa", "mnr"},
    "SUD": {"comp", "udep", "subj"},
    "the Prague scheme": {"auxp", "atr", "pred"},
    "the CoNLL-2008 scheme": {"sbj", "pmod"},
}
_VERSION_1 = {"dobj", "nsubjpass", "auxpass", "mwe", "name"}
_ENOUGH = 10  # phrases; a parser in a scheme that we know builds at least one of so many


def scheme_problem(trees: Iterable[Analysis], claims: Sequence[Claim]) -> str | None:
    """What to tell the user if the trees build our phrases in no way that we know."""
    labels = Counter(base(relation) for tree in trees for relation in tree.relations)
    arcs = [claim.arc for claim in claims if claim.arc]
    strange = [label for label, _ in labels.most_common() if label not in _UNIVERSAL | _SPACY]
    if strange:  # a few phrases may still look familiar by chance
        is_foreign = len(arcs) * _ENOUGH < len(claims)
    else:
        is_foreign = len(claims) >= _ENOUGH and not arcs
    if is_foreign:
        names = (name for name, telltales in _TELLTALES.items() if telltales & labels.keys())
        return _refusal(next(names, "an unknown scheme"), strange or list(labels))
    has_noun_heads = 2 * sum(arc.scheme is NOUN_HEADS for arc in arcs) > len(arcs)
    if has_noun_heads and _VERSION_1 & labels.keys() and not {"obl", "obj"} & labels.keys():
        return _refusal("version 1 of Universal Dependencies", sorted(_VERSION_1 & labels.keys()))
    return None


def _refusal(scheme: str, labels: list[str]) -> str:
    shown = ", ".join(label[:20] for label in labels[:4])
    return f"the trees are in {scheme} (relations: {shown}), which repair cannot work in"
