"""Records as JSON Lines."""

import re
from collections.abc import Iterable

from ppattach.records.attachment import as_json

_UNESCAPED = re.compile("[\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069]")  # JSON allows these
_PLAIN = bytes(range(0x7F))


def json_lines(records: Iterable[object]) -> bytes:
    data = b"\n".join([*map(as_json, records), b""])
    # Searching only what is not plain ASCII is many times quicker.
    if _UNESCAPED.search(data.translate(None, _PLAIN).decode()):
        return _UNESCAPED.sub(lambda match: f"\\u{ord(match[0]):04x}", data.decode()).encode()
    return data
