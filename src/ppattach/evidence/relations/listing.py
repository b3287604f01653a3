"""Lists the relations of a pack or an index: see docs/relations.md."""

import logging
import math
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ppattach.errors import PpattachError
from ppattach.evidence.opening import Location
from ppattach.evidence.relations.database import (
    ALL,
    CLASS_NAMES,
    Database,
    Relation,
    classes_named,
    open_database,
)
from ppattach.evidence.relations.examples import Examples
from ppattach.evidence.relations.lemmas import Lemmas, as_counted
from ppattach.evidence.relations.markers import TypedMarkers
from ppattach.evidence.relations.scores import log_likelihood
from ppattach.evidence.relations.selection import Figures, Question
from ppattach.io.files import check_text
from ppattach.normalise import fold
from ppattach.packs.profile import Profile, load_profile

Row = dict[str, Any]
Columns = dict[str, NDArray[Any]]

FIRST_ROWS = 20
SORTS = ("count", "log_dice", "log_likelihood")
_log = logging.getLogger("ppattach")


def relations(
    language: str | Path,
    evidence: Location | None = None,
    *,
    head: str | None = None,
    marker: str | None = None,
    noun: str | None = None,
    head_class: str | None = None,
    against: Location | None = None,
    sort: str | None = None,
    top: int | None = None,
    examples: int = 0,
) -> list[Row]:
    """The markers of a head, the heads of a marker or the nouns of both, a flat row for each.

    `evidence` and `against` are indexes; without `evidence`, the language's pack answers.
    `top` is all rows by default, and 20 with `examples`, which take time; 0 is all.
    """
    sort = _checked_sort(sort, against is not None)
    if min(top or 0, examples) < 0:
        raise PpattachError("top and examples must be 0 or more")
    profile = load_profile(language)
    lemmas, databases = Lemmas(profile), _databases(profile, evidence, against)
    finder = Examples(databases[0], lemmas) if examples else None
    name = _marker(_given(marker, "marker"), profile, databases)
    question = Question(
        _lemma(_given(head, "head"), lemmas, databases),
        name,
        _lemma(_given(noun, "noun"), lemmas, databases),
        classes_named(head_class),
        [name] if name else _shared_markers(databases),
    )
    found = sorted({relation for base in databases for relation in question.relations(base)})
    _explain_gaps(question, databases, bool(found))
    if not found:
        return []
    columns = _columns([Figures(base, question, found) for base in databases])
    order = _ranked(columns, sort, FIRST_ROWS if top is None and examples else top)
    chosen = [found[place] for place in order]
    rows = _rows(chosen, {name: column[order] for name, column in columns.items()})
    if finder:
        sentences = finder(chosen, [row["count"] for row in rows], examples)
        rows = [row | {"examples": some} for row, some in zip(rows, sentences, strict=True)]
    return rows


def _checked_sort(sort: str | None, compares: bool) -> str:
    if sort is None:
        return "log_likelihood" if compares else "count"
    if sort not in SORTS:
        raise PpattachError(f"cannot sort by '{sort}'; use {', '.join(SORTS)}")
    if sort == "log_likelihood" and not compares:
        raise PpattachError("log-likelihood compares two corpora; name the other with --against")
    return sort


def _databases(
    profile: Profile, evidence: Location | None, against: Location | None
) -> list[Database]:
    first = open_database(profile, evidence)
    if against is None:
        return [first]
    second = open_database(profile, against)
    if first.name == second.name:  # a row must be able to say which it leans to
        first.name, second.name = str(evidence), str(against)
    return [first, second]


def _given(typed: object, part: str) -> str:
    if typed is None:
        return ALL
    if not isinstance(typed, str) or not typed.strip():
        raise PpattachError(f"the {part} is {typed!r:.40}; give a word, or leave it out")
    check_text(typed, f"the {part}")
    return ALL if typed.strip() == "*" else " ".join(fold(typed).split())


def _marker(typed: str, profile: Profile, databases: Sequence[Database]) -> str:
    """Every database must have counted it."""
    for base in databases if typed else ():
        markers = TypedMarkers(profile, base)
        typed = markers.name(typed) or typed
        if typed not in base.markers:
            raise PpattachError(markers.objection(typed))
    return typed


def _shared_markers(databases: Sequence[Database]) -> list[str]:
    first, last = databases[0].markers, databases[-1].markers
    if first != last:
        _log.warning("left out, as only one side counted them: %s", ", ".join(sorted(first ^ last)))
    return sorted(first & last)


def _lemma(typed: str, lemmas: Lemmas, databases: Sequence[Database]) -> str:
    """The word itself if it was counted, or else the commonest lemma that it is a form of."""
    if not typed:
        return ALL
    word = as_counted(typed)
    readings = lemmas.readings(word, databases)
    if not readings:
        rare = " (a pack leaves out its rarest)" if databases[0].cutoff > 1 else ""
        raise PpattachError(
            f'no lemma "{word}" in {" or ".join(base.name for base in databases)}{rare}; '
            "check its spelling, and give one whole word in its dictionary form"
        )
    lemma = word if word in readings else readings[0]
    if lemma != typed:
        _log.warning('"%s" is counted as "%s"', typed, lemma)
    elif lemma != readings[0]:
        _log.warning('"%s" is also a form of "%s", which is counted apart', typed, readings[0])
    return lemma


def _explain_gaps(question: Question, databases: Sequence[Database], has_rows: bool) -> None:
    if not has_rows:
        names = " or ".join(base.name for base in databases)
        kind = f", with a head of class {CLASS_NAMES[question.classes[0]]}"
        _log.warning('no "%s" in %s%s', question, names, "" if question.classes[1:] else kind)
    if (first := databases[0]).cutoff > 1:
        _log.info("%s leaves out relations seen fewer than %d times", first.name, first.cutoff)
    for base in databases if has_rows and databases[1:] else ():
        if not question.relations(base):
            _log.warning('no "%s" in %s', question, base.name)


def _columns(sides: list[Figures]) -> Columns:
    own, size = sides[0], len(sides[0].counts)
    columns: Columns = {
        "count": own.counts,
        "total": own.totals,
        "share": own.shares,
        "log_dice": own.log_dice(),
        "cutoff": np.full(size, own.database.cutoff),
    }
    for other in sides[1:]:
        scores = log_likelihood(own.closest_to(other), own.totals, other.counts, other.totals)
        scores = scores.round(9) + 0.0  # equal shares lean nowhere, whatever rounding did to them
        names = np.array([None, own.database.name, other.database.name])
        columns |= {
            "against_count": other.counts,
            "against_total": other.totals,
            "against_share": other.shares,
            "log_likelihood": scores,
            "leans_to": names[np.select([scores > 0, scores < 0], [1, 2])],
        }
    return columns


def _ranked(columns: Columns, sort: str, top: int | None) -> list[int]:
    """Highest first, then commonest. A row that has no score comes last."""
    scores = np.abs(columns[sort]) if sort == "log_likelihood" else columns[sort]
    order: list[int] = np.lexsort((-columns["count"], -scores)).tolist()
    if top and top < len(order):
        _log.info("the first %d of %s rows; --top 0 lists all", top, f"{len(order):,}")
    return order[: top or None]


def _rows(chosen: list[Relation], columns: Columns) -> list[Row]:
    cells = {
        "head": [relation.head or None for relation in chosen],
        "head_class": [CLASS_NAMES[relation.head_class] for relation in chosen],
        "marker": [relation.marker for relation in chosen],
        "noun": [relation.noun or None for relation in chosen],
        **{name: _plain(column) for name, column in columns.items()},
    }
    return [dict(zip(cells, row, strict=True)) for row in zip(*cells.values(), strict=True)]


def _plain(column: NDArray[Any]) -> list[Any]:
    if column.dtype.kind != "f":
        return list(column.tolist())
    return [None if math.isnan(value) else value for value in column.round(6).tolist()]
