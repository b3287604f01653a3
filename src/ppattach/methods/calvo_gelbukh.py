"""Calvo & Gelbukh (2003): exact phrases, over the forms of the head and of the phrase."""

from collections.abc import Sequence
from functools import partial

from ppattach.evidence.phrases.query import CountSource, Query
from ppattach.methods.ratios import Plan, form_and_lemma, verdicts_of
from ppattach.methods.verdict import Question, Settings, Verdict
from ppattach.normalise import fold
from ppattach.packs.profile import Profile
from ppattach.text.inflection import plural, singular, wordings


def calvo_gelbukh(
    questions: Sequence[Question], source: CountSource, settings: Settings, profile: Profile
) -> list[Verdict]:
    """The hits of every wording over the counts of the head's forms, as in their Table 4."""
    verdicts = verdicts_of(
        "calvo-gelbukh", questions, source, partial(exact_phrases, profile=profile)
    )
    for found in verdicts:
        if found.decided and (found.options[0].score or 0) < settings.threshold:
            found.abstain("the best value is under the threshold")
    return verdicts


def exact_phrases(question: Question, word: int, profile: Profile) -> Plan:
    phrases = _phrases(question, profile)
    return {
        head: [Query((f"{head} {phrase}",)) for phrase in phrases]
        for head in form_and_lemma(question.sentence, word)
    }


def _phrases(question: Question, profile: Profile) -> list[str]:
    sentence, phrase = question
    form, lemma, tag = (
        fold(sentence.forms[phrase.noun]),
        sentence.lemmas[phrase.noun],
        sentence.tags[phrase.noun],
    )
    number = sentence.numbers[phrase.noun]
    if tag == "NOUN":
        is_plural = form != lemma and (number == "Plur" or form == plural(lemma, profile))
        one = singular(form, lemma, profile) if is_plural else form
        forms = [
            (one, "sing"),
            (form if is_plural or number == "Plur" else plural(one, profile), "plur"),
        ]
    else:  # a name may take an article; a pronoun or a number takes none
        forms = [(form, (number or "sing") if tag == "PROPN" else "")]
    gender = sentence.genders[phrase.noun]
    found = (
        w for noun, kind in forms for w in wordings(phrase.marker, noun, gender, kind, profile)
    )
    return list(dict.fromkeys(found))
