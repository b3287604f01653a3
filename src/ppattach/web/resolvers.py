"""The resolvers that a server offers. Only its command line names files and sources."""

from contextlib import suppress
from pathlib import Path

from ppattach.errors import PpattachError
from ppattach.evidence.opening import PIVOT
from ppattach.methods.catalogue import NAMES
from ppattach.packs.manifest import read_manifest
from ppattach.packs.model import FAST, LARGE, has_large_part
from ppattach.packs.pack import find_pack
from ppattach.packs.profile import built_in, load_profile
from ppattach.resolver import Resolver, load

OWN = "custom"  # what requests call a pack that was given by its folder


class Offer:
    """One language under one model, with the methods that its evidence can serve."""

    def __init__(self, resolver: Resolver, model: str) -> None:
        self.resolver, self.model = resolver, model
        self.methods: dict[str, Resolver] = {}
        for name in NAMES:
            with suppress(PpattachError):
                self.methods[name] = resolver.using(name)

    def using(self, method: str) -> Resolver:
        return self.methods.get(method) or self.resolver.using(method)


Offers = dict[str, dict[str, Offer]]  # by language and then by model, the default first


def load_resolvers(
    language: str | None, evidence: list[str], rules: Path | None, model: str = FAST
) -> Offers:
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
            f"{strays[0]}: this model does not read '{owners[strays[0]]}'; "
            "give -l that language or its profile, with a --model that does"
        )
    offers = {}
    for code in codes:
        own = [source for source in evidence if owners[source] == code]
        offers[load_profile(code).code] = _models(code, model, own, rules)
    return offers


def _models(language: str, model: str, evidence: list[str], rules: Path | None) -> dict[str, Offer]:
    """The model that was asked for and, to compare it with, the language's fast pack."""
    models = {model if model in (FAST, LARGE) else OWN: model}
    profile = load_profile(language)
    if find_pack(profile):
        models[FAST] = FAST
    elif model == FAST:
        raise PpattachError(
            f"{profile.name} has no fast pack, and the page takes raw text; give --model large, "
            "or the folder of a pack that ppattach train made"
        )
    offers = {}
    for name, location in models.items():
        resolver = load(language, model=location, evidence=evidence, rules=rules)
        if name == FAST:
            resolver.parse("a")  # a damaged pack fails now, not at the first request
        offers[name] = Offer(resolver, name)
    return offers


def _languages(model: str) -> list[str]:
    """Those whose raw text the model reads, starting with those that have a fast pack."""
    if model not in (FAST, LARGE):
        raise PpattachError("a pack of your own needs its language; name it with -l")
    codes = sorted(built_in(), key=lambda code: code != PIVOT)  # the page opens on the first
    profiles = list(map(load_profile, codes))
    fast = [profile.code for profile in profiles if find_pack(profile)]
    if model == FAST:
        return fast
    large = [profile.code for profile in profiles if has_large_part(profile)]
    if not large:
        raise PpattachError("this build has no large model; leave out --model")
    return sorted(large, key=lambda code: code not in fast)
