"""The resolvers that a server offers. Only its command line names files and sources."""

from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from ppattach.errors import PpattachError
from ppattach.methods.catalogue import NAMES
from ppattach.packs.manifest import read_manifest
from ppattach.packs.model import FAST, LARGE, has_large_part
from ppattach.packs.pack import find_pack
from ppattach.packs.profile import built_in, load_profile
from ppattach.resolver import Resolver, load


@dataclass
class Offer:
    resolver: Resolver
    methods: dict[str, Resolver]  # those that its evidence can serve


def load_resolvers(
    language: str | None, evidence: list[str], rules: Path | None, model: str = FAST
) -> dict[str, Offer]:
    """An index serves its own language. Tables, services and rules do not say theirs."""
    if language is None and (rules or not all(Path(source).is_dir() for source in evidence)):
        raise PpattachError(
            "a count table, a service or a rules file is for one language; name it with -l"
        )
    codes = [language] if language else _languages(model)
    owners = {
        source: language or read_manifest(Path(source), "index", None)["language"]
        for source in evidence
    }
    if strays := [source for source, owner in owners.items() if owner not in codes]:
        raise PpattachError(
            f"{strays[0]}: the page takes raw text, so it needs a language with a pack"
        )
    offers = {}
    for code in codes:
        own = [source for source in evidence if owners[source] == code]
        resolver = load(code, model=model, evidence=own, rules=rules)
        resolver("a")  # a language that cannot read text fails now, not at the first request
        offer = offers[resolver.profile.code] = Offer(resolver, {})
        for name in NAMES:
            with suppress(PpattachError):
                offer.methods[name] = resolver.using(name)
    return offers


def _languages(model: str) -> list[str]:
    """Those whose raw text the model reads."""
    if model not in (FAST, LARGE):
        raise PpattachError("a pack of your own needs its language; name it with -l")
    reads = find_pack if model == FAST else has_large_part
    return [code for code in built_in() if reads(load_profile(code))]
