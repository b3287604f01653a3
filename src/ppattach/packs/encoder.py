"""The pretrained encoder under the large model, which is too big to ship: finding its files."""

import logging
import os
from dataclasses import dataclass
from pathlib import Path

from ppattach.errors import PpattachError

logger = logging.getLogger(__name__)
FOLDER_VARIABLE = "PPATTACH_ENCODERS"
TOKENIZER, WEIGHTS, CONFIG = "tokenizer.json", "model.safetensors", "config.json"
FILES = (CONFIG, TOKENIZER, WEIGHTS)


@dataclass(frozen=True)
class Encoder:
    name: str  # a repository of the Hugging Face hub or, with no revision, a folder
    revision: str = ""

    def folder(self) -> Path:
        """Where its files are. They are downloaded only if they are not on this machine."""
        if parent := os.environ.get(FOLDER_VARIABLE):
            return self._checked(Path(parent) / Path(self.name).name)
        if not self.revision:
            return self._checked(Path(self.name))
        os.environ["HF_HUB_DISABLE_TELEMETRY"] = "1"  # read when the library is first imported
        from huggingface_hub import try_to_load_from_cache

        found = [try_to_load_from_cache(self.name, file, revision=self.revision) for file in FILES]
        paths = [path for path in found if isinstance(path, str)]
        return Path(paths[0]).parent if len(paths) == len(FILES) else self._download()

    def _checked(self, folder: Path) -> Path:
        for file in FILES:
            if not (folder / file).is_file():
                raise PpattachError(
                    f"{folder / file}: no such file; put {', '.join(FILES)} of {self.name} there"
                )
        return folder

    def _download(self) -> Path:
        from huggingface_hub import constants, get_hf_file_metadata, hf_hub_download, hf_hub_url

        try:
            urls = (hf_hub_url(self.name, file, revision=self.revision) for file in FILES)
            size = sum(get_hf_file_metadata(url, token=False).size or 0 for url in urls)
            logger.warning(
                "Downloading the encoder %s (%s MB) from the Hugging Face hub to %s, once.",
                *(self.name, f"{size / 1e6:,.0f}", constants.HF_HUB_CACHE),
            )
            for file in FILES:
                path = hf_hub_download(self.name, file, revision=self.revision, token=False)
        except Exception as error:  # the library's and its HTTP client's have no common base
            cause = getattr(error, "strerror", None) or "no answer from the Hugging Face hub"
            raise PpattachError(
                f"cannot download the encoder {self.name} ({cause}); check the network and run "
                f"this again, or set {FOLDER_VARIABLE} to a folder that holds a copy"
            ) from error
        return Path(path).parent
