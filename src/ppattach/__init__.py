"""Which word does this prepositional phrase belong to?"""

from ppattach.errors import PpattachError
from ppattach.evidence.relations.listing import relations
from ppattach.records.attachment import Attachment
from ppattach.resolver import Resolver, load
from ppattach.version import VERSION as __version__

__all__ = ["Attachment", "PpattachError", "Resolver", "__version__", "load", "relations"]
