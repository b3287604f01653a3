"""The decided trees as CoNLL-U."""

import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import accumulate, groupby

from ppattach.normalise import fold
from ppattach.records.conllu import FEATS, LEMMA, MISC, XPOS
from ppattach.records.parse import ROOT, UNIVERSAL_TAGS, Parse, Tree
from ppattach.records.sentence import Given
from ppattach.render.escaping import printable

_OURS = ("SpaceAfter", "PPConfidence")


@dataclass
class _Word:
    form: str
    lemma: str
    tag: str
    head: int  # a word of the tree, before contractions are split
    relation: str
    xpos: str = ""
    features: str = ""
    notes: Sequence[str] = ()
    is_noun: bool = False  # of a phrase


@dataclass
class _Token:
    """A piece of the text. A multiword token has several words."""

    form: str
    first: int  # its first word in the tree
    words: list[_Word]
    space_after: bool
    bearer: int = 0  # of a word that we have split, the part that others hang from


def conllu(parse: Parse, confidences: Mapping[int, float], expansions: dict[str, str]) -> str:
    """`confidences` are by the noun of each decided phrase."""
    lines: list[str] = []
    for sentence, extent, tree in zip(
        parse.batch.sentences, parse.batch.extents, parse.trees(), strict=True
    ):
        if extent:
            given = sentence.given or Given({})
            words = [
                _word(tree, word, given.rows, confidences.get(place))
                for word, place in enumerate(extent)
            ]
            tokens = list(_tokens(tree, words, {} if given.rows else expansions))
            lines += [*_comments(tree, tokens, given.comments), *_rows(tokens), ""]
    # The validator takes the replacement character for a sign of broken bytes.
    text = "".join(line + "\n" for line in lines).replace("\ufffd", "?")
    return unicodedata.normalize("NFC", text)


def _word(tree: Tree, word: int, rows: Sequence[Sequence[str]], confidence: float | None) -> _Word:
    """What the input had in a cell stays, but for the tree."""
    tag = tree.tags[word] if tree.tags[word] in UNIVERSAL_TAGS else "X"
    features = {"Case": tree.cases, "Gender": tree.genders, "Number": tree.numbers}
    found = _Word(tree.forms[word], tree.lemmas[word], tag, tree.heads[word], tree.relations[word])
    found.features = "|".join(f"{name}={of[word]}" for name, of in features.items() if of[word])
    if tag == "PROPN" and found.lemma == fold(found.form):
        found.lemma = found.form
    if rows:
        cells = ["" if cell == "_" else cell for cell in rows[word]]
        found.lemma, found.xpos = cells[LEMMA] or found.lemma, cells[XPOS]
        found.features = cells[FEATS] or found.features
        found.notes = [n for n in cells[MISC].split("|") if n and n.partition("=")[0] not in _OURS]
    if confidence is not None:
        found.notes = [*found.notes, f"PPConfidence={confidence:.2f}"]
        found.is_noun = True
    return found


def _tokens(tree: Tree, words: list[_Word], expansions: dict[str, str]) -> Iterator[_Token]:
    """The words of an input's multiword token share a span. Our own contractions are split here."""
    for start, group in groupby(range(len(tree)), tree.starts.__getitem__):
        places = list(group)
        first, last = places[0], places[-1]
        spaced = last + 1 == len(tree) or tree.ends[last] < tree.starts[last + 1]
        word = words[first]
        if first < last:
            yield _Token(tree.text[start : tree.ends[last]], first, words[first : last + 1], spaced)
        elif word.tag in ("ADP", "SCONJ") and (parts := _parts(word, expansions)):
            yield _Token(word.form, first, _split(tree, first, word, parts), spaced)
        elif word.tag == "PRON" and word.is_noun and len(parts := _parts(word, expansions)) == 2:
            yield _Token(word.form, first, _split_pronoun(first, word, *parts), spaced, bearer=1)
        else:
            yield _Token(word.form, first, [word], spaced)


def _parts(word: _Word, expansions: dict[str, str]) -> list[str]:
    return expansions.get(fold(word.form), "").split()


def _split(tree: Tree, place: int, word: _Word, parts: list[str]) -> list[_Word]:
    """ "Del" becomes "De", which keeps its arc, and "el", the article of the same noun."""
    marker, *articles = parts
    if not articles:  # another spelling of one word, such as "thru", whose form is the text's
        return [replace(word, lemma=marker)]
    first = tree.heads[place] if word.relation == "fixed" else place
    noun = place if first == ROOT or tree.heads[first] == ROOT else tree.heads[first]
    return [
        _Word(_cased(marker, word), marker, word.tag, word.head, word.relation, notes=word.notes),
        *(_Word(article, article, "DET", noun, "det") for article in articles),
    ]


def _split_pronoun(place: int, word: _Word, marker: str, pronoun: str) -> list[_Word]:
    """ "Disso" becomes "De" and "isso", which keeps its arc."""
    case = _Word(_cased(marker, word), marker, "ADP", place, "case")
    return [case, replace(word, form=pronoun, lemma=pronoun)]


def _cased(marker: str, word: _Word) -> str:
    return marker.capitalize() if word.form[0].isupper() else marker


def _comments(tree: Tree, tokens: list[_Token], given: Sequence[str]) -> list[str]:
    origin = tree.origin
    names = [line.lstrip("# ").partition("=")[0].strip() for line in given]
    lines = [
        line for line, n in zip(given, names, strict=True) if n not in ("text", "global.columns")
    ]
    if origin.opens_document and origin.document is not None:
        lines.append(f"# newdoc id = {'_'.join(str(origin.document).split()) or '_'}")
    if "sent_id" not in names:
        lines.append(f"# sent_id = {origin.number}" + (f"-{origin.piece}" if origin.piece else ""))
    text = "".join(_cell(token.form) + " " * token.space_after for token in tokens)
    return [*map(printable, lines), f"# text = {text.rstrip()}"]


def _rows(tokens: list[_Token]) -> Iterator[str]:
    firsts, ids = list(accumulate((len(token.words) for token in tokens), initial=1)), {ROOT: 0}
    for token, first in zip(tokens, firsts, strict=False):
        ids |= {token.first + n: first + n + token.bearer for n in range(len(token.words))}
    for token, first in zip(tokens, firsts, strict=False):
        spacing = [] if token.space_after else ["SpaceAfter=No"]
        if len(token.words) > 1:
            span = f"{first}-{first + len(token.words) - 1}"
            yield "\t".join(map(_cell, [span, token.form, *[""] * 7, "".join(spacing)]))
            spacing = []
        for number, w in enumerate(token.words, first):
            cells = [str(number), w.form, w.lemma, w.tag, w.xpos, w.features, str(ids[w.head])]
            yield "\t".join(map(_cell, [*cells, w.relation, "", "|".join([*w.notes, *spacing])]))


def _cell(text: str) -> str:
    return text if text.isalnum() else " ".join(printable(text).split()) or "_"
