"""The top of a file of rows: its separator, its titles and its header."""

import csv
import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

SEPARATORS = "\t;,|"  # those that words seldom hold come first, to win a tie
TOP = 30  # lines in which to look for the header
_STATED = re.compile(r'"?sep=([^"\r\n])"?[\t,;]*\s*', re.IGNORECASE)
_NAME = re.compile(r"[^\W\d][\w.#/-]{0,40}(?: [\w.#/-]{1,20}){0,2}|")


class Split(NamedTuple):
    """A line under one separator."""

    row: int  # its place among the lines
    separator: str
    names: list[str]


def stated_separator(top: list[str]) -> str | None:
    """That of a first line such as "sep=;", which is how Excel is told."""
    stated = _STATED.fullmatch(top[0]) if top else None
    return stated[1] if stated else None


def is_empty(line: str) -> bool:
    return not line.strip(SEPARATORS + '" \r\n')


def splits_of(top: list[str], separators: str) -> Iterator[list[Split]]:
    """Each line that is not empty, under each separator that it could have, widest first."""
    stated = stated_separator(top)
    for index, line in enumerate(top):
        if not is_empty(line) and not (stated and index == 0):
            marks = stated or [separators[0], *(mark for mark in separators[1:] if mark in line)]
            splits = [Split(index, mark, _names(line, mark)) for mark in marks]
            yield sorted(splits, key=lambda split: -len(split.names))


def find_header(
    top: list[str], separators: str, is_header: Callable[[list[str]], bool], *, wary: bool = False
) -> Split | None:
    """The first row that names the columns. Those above it are titles.

    If `wary`, a row under another header of its own width holds only values.
    """
    widths = set()
    for splits in splits_of(top, separators):
        for split in splits:
            is_data = (split.separator, sum(map(bool, split.names))) in widths
            if not is_data and is_header(split.names):
                return split
        if wary and are_names(splits[0].names):
            widths.add((splits[0].separator, sum(map(bool, splits[0].names))))
    return None


def are_names(cells: list[str]) -> bool:
    return sum(map(bool, cells)) > 1 and all(map(_NAME.fullmatch, cells))


def _names(line: str, separator: str) -> list[str]:
    if '"' not in line:
        return line[:10_000].rstrip("\r\n").split(separator)
    return [
        re.sub(r'^ *"(.*)" *$', r"\1", name)
        for name in next(csv.reader([line[:10_000]], delimiter=separator))
    ]
