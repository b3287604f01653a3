"""The classes that the network tells apart, in the order of its outputs."""

LABELS = {
    "tags": (
        "X ADJ ADP ADV AUX CCONJ DET INTJ NOUN NUM PART PRON PROPN PUNCT SCONJ SYM VERB"
    ).split(),
    "genders": ["", "Masc", "Fem"],
    "numbers": ["", "Sing", "Plur"],
    "cases": ["", *"Abl Abs All Ben Cau Com Dat Erg Ess Gen Ine Ins Lat Loc Par".split()],
    "relations": (
        "dep acl advcl advmod amod appos aux case cc ccomp compound compound:prt conj cop csubj "
        "det discourse expl fixed flat iobj list mark nmod nmod:poss nsubj nsubj:pass nummod obj "
        "obl parataxis punct root vocative xcomp"
    ).split(),
}
