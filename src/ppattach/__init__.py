"""Which word does this prepositional phrase belong to?"""

from ppattach.errors import PpattachError
from ppattach.records.attachment import Attachment
from ppattach.resolver import Resolver, load

__all__ = ["Attachment", "PpattachError", "Resolver", "load"]
