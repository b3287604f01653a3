"""Phrase counts from search services: the only code that uses the network."""

from ppattach.errors import PpattachError
from ppattach.evidence.phrases.query import CountSource
from ppattach.packs.profile import Profile

SCHEMES = ("infinigram", "wikipedia", "opensearch")


def open_service(spec: str, profile: Profile) -> CountSource:
    """The source that SCHEME:TARGET names. Nothing is sent before a count is asked for."""
    # Imported here so that a run on local evidence does not pay for httpx.
    from ppattach.evidence.services.infinigram import Infinigram, InfinigramMini
    from ppattach.evidence.services.opensearch import OpenSearch
    from ppattach.evidence.services.wikipedia import Wikipedia

    scheme, _, target = spec.partition(":")
    if scheme == "infinigram":
        return InfinigramMini(target) if target.startswith("v2_") else Infinigram(target)
    if scheme == "wikipedia":
        return Wikipedia(target)
    if scheme == "opensearch":
        return OpenSearch(target, profile)
    # The spec is not repeated, as it may be a URL with a password in it.
    raise PpattachError(
        "unknown count service; use infinigram:INDEX, wikipedia:CODE or opensearch:URL_OF_INDEX"
    )
