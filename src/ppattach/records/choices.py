"""What a caller gives to `choose`."""

from collections.abc import Sequence

from ppattach.errors import PpattachError
from ppattach.records.parse import UNIVERSAL_TAGS

Tagged = tuple[str, str]  # a word and its tag
Head = str | Tagged
Choice = tuple[Sequence[Head], str, str]  # the heads, the marker and the noun

MAX_HEADS = 100

# The Penn Treebank's tags, and the plain names of the classes, by their universal tag.
_OTHER_NAMES = {
    "VERB": "V VB VBD VBG VBN VBP VBZ",
    "NOUN": "N NN NNS",
    "PROPN": "NNP NNPS",
    "ADJ": "ADJECTIVE JJ JJR JJS",
    "ADV": "ADVERB RB RBR RBS",
    "PRON": "PRONOUN PRP",
    "NUM": "NUMERAL CD",
    "AUX": "MD",
}
_TAGS = {tag: tag for tag in UNIVERSAL_TAGS - {"ADP", "DET"}} | {
    name: tag for tag, names in _OTHER_NAMES.items() for name in names.split()
}


def checked_heads(choice: Choice) -> list[Tagged]:
    """Each head with its universal tag, or with "" if it came without one."""
    match choice:
        case [[*heads], str(marker), str(noun)] if marker.strip() and noun.strip():
            if 0 < len(heads) <= MAX_HEADS:
                return list(map(_checked, heads))
    raise PpattachError(f"choose takes a list of 1 to {MAX_HEADS} heads, a marker and a noun")


def _checked(head: Head) -> Tagged:
    match head:
        case str(word) if word.strip():
            return word, ""
        case [str(word), str(tag)] if word.strip():
            if universal := _TAGS.get(tag.strip().upper()):
                return word, universal
            raise PpattachError(
                f"{tag!r:.40} is not the tag of a head; use a universal tag such as VERB, NOUN, "
                "PROPN or ADJ, or a Penn Treebank tag such as VBD or NN"
            )
    raise PpattachError(f"{head!r:.40} is not a head; give a word, or a (word, tag) pair")
