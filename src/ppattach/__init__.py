"""Which word does this prepositional phrase belong to?"""

from typing import TYPE_CHECKING, Any

from ppattach.errors import PpattachError
from ppattach.records.attachment import Attachment
from ppattach.resolver import Resolver, load
from ppattach.version import VERSION as __version__

if TYPE_CHECKING:
    from ppattach.evidence.relations.listing import relations

__all__ = ["Attachment", "PpattachError", "Resolver", "__version__", "load", "relations"]


def __getattr__(name: str) -> Any:
    """`relations` is imported when it is first used, so that other programs start sooner."""
    if name != "relations":
        raise AttributeError(f"module 'ppattach' has no attribute '{name}'")
    from ppattach.evidence.relations.listing import relations

    return relations
