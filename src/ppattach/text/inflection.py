"""The ways in which a preposition and its noun can be written."""

import re

from ppattach.packs.profile import Profile, Rules


def plural(noun: str, profile: Profile) -> str:
    return profile.irregular_plurals.get(noun) or _first_rule(profile.plural_rules, noun)


def singular(form: str, lemma: str, profile: Profile) -> str:
    """The lemma, unless it has changed the gender too, as "niño" does for "niñas"."""
    return next((s for s in (lemma, form[:-1], form[:-2]) if plural(s, profile) == form), lemma)


def wordings(marker: str, noun: str, gender: str, number: str, profile: Profile) -> list[str]:
    """The phrase bare and with each determiner that agrees; with all, if agreement is unknown."""
    phrases = [f"{marker} {noun}"]
    for key, determiners in profile.determiners.items():
        *genders, key_number = key.split("_")
        if key_number == number.lower() and (not gender or genders in ([], [gender.lower()])):
            for determiner in determiners:
                article, rest = _first_rule(
                    profile.determiner_changes, f"{determiner} {noun}"
                ).split(" ", 1)
                phrases.append(f"{contracted(marker, article, profile)} {rest}")
    return phrases


def contracted(marker: str, determiner: str, profile: Profile) -> str:
    before, space, last = marker.rpartition(" ")
    for short, long in profile.contractions.items():
        if long == f"{last} {determiner}":
            return before + space + short
    return f"{marker} {determiner}"


def _first_rule(rules: Rules, text: str) -> str:
    for pattern, replacement in rules:
        changed, matches = re.subn(pattern, replacement, text, count=1)
        if matches:
            return changed
    return text
