"""The work folder. A stage's result lies under a hash of its inputs, so it is never stale."""

import logging
from collections.abc import Callable
from hashlib import sha256
from pathlib import Path

import orjson
from filelock import FileLock, Timeout
from pydantic import BaseModel

from ppattach.errors import PpattachError

logger = logging.getLogger(__name__)
INPUTS = "inputs.json"


class Workshop:
    def __init__(self, folder: Path) -> None:
        self.folder = folder

    def stage(self, name: str, inputs: object, build: Callable[[Path], None]) -> Path:
        """The folder that `build` fills, unless an earlier run did so from the same inputs.

        After a kill `build` gets the same folder again, and may go on from what it left there.
        The result of another stage counts as an input by its name, which holds its hash.
        """
        described = orjson.dumps(inputs, default=_plain, option=orjson.OPT_SORT_KEYS)
        result = self.folder / f"{name}-{sha256(described).hexdigest()[:16]}"
        self.folder.mkdir(parents=True, exist_ok=True)
        try:
            with FileLock(result.with_suffix(".lock"), timeout=0):
                if result.is_dir():
                    logger.info("%s: done before", name)
                    return result
                logger.info("%s: working in %s", name, self.folder)
                draft = result.with_suffix(".unfinished")
                draft.mkdir(exist_ok=True)
                (draft / INPUTS).write_bytes(described)
                build(draft)
                return draft.rename(result)
        except Timeout:
            raise PpattachError(
                f"{result}: another run is building this stage; wait for it, or change --work"
            ) from None


def _plain(value: object) -> object:
    if isinstance(value, BaseModel):
        return value.model_dump()
    if isinstance(value, Path):
        return value.name
    raise TypeError(value)
