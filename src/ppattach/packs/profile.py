"""What a language is like, as data: see docs/new-language.md for the keys."""

import re
import tomllib
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any, get_args, get_origin, get_type_hints

from ppattach.errors import PpattachError
from ppattach.io.files import read_text
from ppattach.normalise import fold

FOLDER = Path(__file__).parent.parent / "languages"
Rules = list[list[str]]  # ordered pairs of a regular expression and its replacement


@dataclass(frozen=True, eq=False)
class Profile:
    path: Path
    code: str
    name: str
    marker_side: str
    dictionary: str = ""
    examples: list[str] = field(default_factory=list)
    titles: list[str] = field(default_factory=list)
    abbreviations: list[str] = field(default_factory=list)
    weak_abbreviations: list[str] = field(default_factory=list)
    clitics: list[str] = field(default_factory=list)
    elisions: list[str] = field(default_factory=list)
    whole_words: list[str] = field(default_factory=list)
    common_words: list[str] = field(default_factory=list)
    stop_words: list[str] = field(default_factory=list)
    leading_words: list[str] = field(default_factory=list)
    ordinal_dot: bool = False
    counted: dict[str, list[str]] = field(default_factory=dict)
    prepositions: list[str] = field(default_factory=list)
    multiword_markers: list[str] = field(default_factory=list)
    not_phrases: list[str] = field(default_factory=list)
    easy_markers: list[str] = field(default_factory=list)
    noun_markers: list[str] = field(default_factory=list)
    contractions: dict[str, str] = field(default_factory=dict)
    spellings: dict[str, str] = field(default_factory=dict)
    determiners: dict[str, list[str]] = field(default_factory=dict)
    determiner_changes: Rules = field(default_factory=list)
    infinitive_endings: list[str] = field(default_factory=list)
    plural_rules: Rules = field(default_factory=list)
    irregular_plurals: dict[str, str] = field(default_factory=dict)
    case_endings: dict[str, str] = field(default_factory=dict)
    english: dict[str, list[str]] = field(default_factory=dict)

    @property
    def folder(self) -> Path:
        return self.path.parent

    @property
    def head_final(self) -> bool:
        return self.marker_side == "after"

    @property
    def is_built_in(self) -> bool:
        return self.folder.parent == FOLDER

    @cached_property
    def expansions(self) -> dict[str, str]:
        """What each short form stands for. Only the contractions are also used in queries."""
        return self.contractions | self.spellings

    @cached_property
    def markers(self) -> frozenset[str]:
        return frozenset([*self.prepositions, *self.multiword_markers, *self.english])


def built_in() -> list[str]:
    return sorted(path.parent.name for path in FOLDER.glob("*/profile.toml"))


def load_profile(language: str | Path) -> Profile:
    """The profile of a built-in language, or the one at a path."""
    code = str(language).lower()
    path = FOLDER / code / "profile.toml" if code in built_in() else Path(language)
    if not path.is_file():
        raise PpattachError(
            f"unknown language '{language}'; "
            f"use {', '.join(built_in())} or the path of a profile.toml"
        )
    try:
        table = tomllib.loads(read_text(path))
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise PpattachError(f"{path}: {error}; correct the TOML there") from None
    _check_keys(table, path)
    _check_values(table, path)
    settings = {key: value if key in _VERBATIM else _folded(value) for key, value in table.items()}
    profile = Profile(path=path, **settings)
    if profile.marker_side not in ("before", "after"):
        raise PpattachError(f'{path}: key \'marker_side\' must be "before" or "after"')
    return profile


_TYPES = {key: kind for key, kind in get_type_hints(Profile).items() if key != "path"}
_RULES = [key for key, kind in _TYPES.items() if kind == Rules]
_VERBATIM = {"name", "dictionary", "examples", *_RULES}


def _check_keys(table: dict[str, Any], path: Path) -> None:
    for key in table:
        if key not in _TYPES:
            raise PpattachError(f"{path}: unknown key '{key}'; the keys are {', '.join(_TYPES)}")
    for key in ("code", "name", "marker_side"):
        if key not in table:
            raise PpattachError(f"{path}: key '{key}' is missing; add it above the first [table]")


def _check_values(table: dict[str, Any], path: Path) -> None:
    for key, value in table.items():
        if not _has_type(value, _TYPES[key]):
            kind = _TYPES[key] if get_origin(_TYPES[key]) else _TYPES[key].__name__
            raise PpattachError(f"{path}: key '{key}' must be a {kind}")
    for key in _RULES:
        for rule in table.get(key, []):
            try:
                pattern, replacement = rule
                re.sub(pattern, replacement, "")
            except (ValueError, IndexError, re.error) as error:
                raise PpattachError(
                    f"{path}: key '{key}': {rule} is not a [pattern, replacement] pair ({error})"
                ) from None


def _has_type(value: object, kind: Any) -> bool:
    if not isinstance(value, get_origin(kind) or kind):
        return False
    items = value.values() if isinstance(value, dict) else value if isinstance(value, list) else []
    return all(_has_type(item, get_args(kind)[-1]) for item in items)


def _folded(value: Any) -> Any:
    if isinstance(value, dict):
        return {fold(key): _folded(item) for key, item in value.items()}
    if isinstance(value, list):
        return [_folded(item) for item in value]
    return fold(value) if isinstance(value, str) else value
