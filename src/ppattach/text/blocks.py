"""Which line breaks end a sentence."""

from enum import Enum


class Layout(Enum):
    AUTO = "auto"  # each line break is judged by the lines around it
    LINES = "lines"  # every line break ends a sentence
    WRAPPED = "wrapped"  # only a blank line does
