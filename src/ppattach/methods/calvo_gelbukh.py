"""Calvo & Gelbukh (2003): exact phrases, over the forms of the head and of the phrase."""

from collections.abc import Sequence
from functools import partial

from ppattach.evidence.phrases.query import CountSource, Query
from ppattach.methods.ratios import Plan, form_and_lemma, verdicts_of
from ppattach.methods.verdict import Settings, Verdict
from ppattach.normalise import fold
from ppattach.packs.profile import Profile
from ppattach.records.parse import Parse
from ppattach.records.phrases import Phrase
from ppattach.text.inflection import plural, singular, wordings


def calvo_gelbukh(
    parse: Parse,
    phrases: Sequence[Phrase],
    source: CountSource,
    settings: Settings,
    profile: Profile,
) -> list[Verdict]:
    """The hits of every wording over the counts of the head's forms, as in their Table 4."""

    def checked(verdict: Verdict) -> Verdict:
        if verdict.decided and (verdict.options[0].score or 0) < settings.threshold:
            return verdict.abstaining("the best value is under the threshold")
        return verdict

    planner = partial(exact_phrases, profile=profile)
    return list(map(checked, verdicts_of("calvo-gelbukh", parse, phrases, source, planner)))


def exact_phrases(parse: Parse, phrase: Phrase, profile: Profile) -> Plan:
    endings = _wordings(parse, phrase, profile)
    return {
        head: {
            form: [Query((f"{form} {ending}",)) for ending in endings]
            for form in form_and_lemma(parse, head)
        }
        for head in phrase.candidates
    }


def _wordings(parse: Parse, phrase: Phrase, profile: Profile) -> list[str]:
    gender = parse.genders[phrase.noun]
    found = (
        wording
        for noun, number in _numbers(parse, phrase.noun, profile)
        for wording in wordings(phrase.marker, noun, gender, number, profile)
    )
    return list(dict.fromkeys(found))


def _numbers(parse: Parse, noun: int, profile: Profile) -> list[tuple[str, str]]:
    """The noun in each number that it can have."""
    form, lemma, number = fold(parse.forms[noun]), parse.lemmas[noun], parse.numbers[noun]
    if parse.tags[noun] != "NOUN":  # a name may take an article; a pronoun or a number takes none
        return [(form, (number or "sing") if parse.tags[noun] == "PROPN" else "")]
    is_plural = form != lemma and (number == "Plur" or form == plural(lemma, profile))
    one = singular(form, lemma, profile) if is_plural else form
    return [
        (one, "sing"),
        (form if is_plural or number == "Plur" else plural(one, profile), "plur"),
    ]
