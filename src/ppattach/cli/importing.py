"""ppattach import"""

import logging
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from ppattach.errors import PpattachError
from ppattach.evidence.phrases import count_files
from ppattach.io.files import COMPRESSED


def import_counts(
    files: Annotated[list[Path], Argument(help="Google Books v3, Web 1T or count table files.")],
    output: Annotated[Path, Option("--output", "-o", help="The table to write.")],
    min_count: Annotated[int, Option(min=0, help="Leave out rarer phrases.")] = 1,
) -> None:
    """Sum n-gram files, over years and letter case, into one table for -e."""
    if output.exists():
        raise PpattachError(f"{output} exists; give -o a new file, or delete that one")
    if output.name.lower().endswith(COMPRESSED):
        raise PpattachError(f"{output}: import writes a plain table; give -o a .tsv name")
    rows = count_files.import_counts(files, output, min_count)
    logging.getLogger("ppattach").info("%s: %s phrases", output, f"{rows:,}")
