"""What the user's rules did, on standard error at the end of a run."""

import logging
from collections.abc import Iterator

from ppattach.resolver import Resolver

_RULES_SHOWN = 10


def report_rules(resolver: Resolver) -> None:
    for line in _lines(resolver):
        logging.getLogger("ppattach").info("%s", line)


def _lines(resolver: Resolver) -> Iterator[str]:
    if not (effects := resolver.rule_effects()):
        return
    used = [effect for effect in effects if effect.decided]
    rival = resolver.effects.rival
    note = "" if rival == resolver.method else ", to spare the web service"
    yield f"rules applied: {len(used):,} of {len(effects):,}; compared with {rival}{note}"
    for effect in used[:_RULES_SHOWN]:
        rule = f"{effect.head} {effect.marker} {effect.noun or '*'}"
        yield f"  {effect.place} ({rule}): {_figures(effect.decided, effect.overturned)}"
    if rest := used[_RULES_SHOWN:]:
        figures = _figures(sum(e.decided for e in rest), sum(e.overturned for e in rest))
        yield f"  {len(rest):,} more: {figures}"


def _figures(decided: int, overturned: int) -> str:
    return f"decided {decided:,}, overturned {overturned:,}"
