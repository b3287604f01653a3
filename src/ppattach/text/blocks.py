"""Which line breaks end a sentence."""

from enum import Enum

from ppattach.errors import PpattachError


class Layout(Enum):
    AUTO = "auto"  # each line break is judged by the lines around it
    LINES = "lines"  # every line break ends a sentence
    WRAPPED = "wrapped"  # only a blank line does

    @classmethod
    def of(cls, lines: bool, wrapped: bool) -> "Layout":
        if lines and wrapped:
            raise PpattachError("give --lines or --wrapped, not both")
        return cls.LINES if lines else cls.WRAPPED if wrapped else cls.AUTO
