"""Signals for `choose`, where a list of heads is all that is left of the sentence."""

from collections.abc import Sequence

import numpy as np

from ppattach.evidence.relations.table import PARSED, VERB
from ppattach.methods.association import Floats
from ppattach.methods.rows import Counted
from ppattach.records.phrases import Phrase

AGAINST = ("past_verb", "name", "number")  # these can only count against a head
LISTS = (*AGAINST, "verb_number", "object")


def list_signals(phrases: Sequence[Phrase], counted: Counted) -> dict[str, Floats]:
    """The heads of each phrase stand side by side, just before its marker."""
    forms, tags = counted.rows.parse.forms, counted.rows.parse.tags
    rows = [(head, phrase) for phrase in phrases for head in phrase.candidates]
    flags = {
        "past_verb": ["VERB" in tags[head + 1 : phrase.first] for head, phrase in rows],
        "name": [tags[head] == "PROPN" for head, _ in rows],
        "number": [not forms[head][0].isalpha() for head, _ in rows],
        "verb_number": [tags[h] == "VERB" and forms[p.noun][0].isdigit() for h, p in rows],
    }
    values: dict[str, Floats] = {name: np.array(found, float) for name, found in flags.items()}
    return values | {"object": _object(rows, counted)}


def _object(rows: list[tuple[int, Phrase]], counted: Counted) -> Floats:
    """The log of how often a verb has had the next head for its object, as in "take place"."""
    parse, table = counted.rows.parse, counted.relations.table
    heads = table.word_ids(counted.rows.heads)
    following = table.word_ids([parse.lemmas[head + 1] for head, _ in rows])
    counts = table.lookup(PARSED, heads, table.link_ids([f"{VERB} obj"]), following)
    applies = [parse.tags[head] == "VERB" and head + 1 < phrase.first for head, phrase in rows]
    return np.log1p(counts * applies)
