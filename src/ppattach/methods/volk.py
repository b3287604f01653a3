"""Volk (2000) and Volk (2001), as Calvo & Gelbukh (2003, section 2) give them."""

from collections.abc import Sequence

from ppattach.evidence.phrases.query import CountSource, Query
from ppattach.methods.ratios import Plan, form_and_lemma, verdicts_of
from ppattach.methods.verdict import Question, Settings, Verdict
from ppattach.normalise import fold


def volk2000(
    questions: Sequence[Question], source: CountSource, settings: Settings
) -> list[Verdict]:
    """freq(X NEAR P) / freq(X), on full forms. No value may be under the threshold."""

    def plan(question: Question, word: int) -> Plan:
        form = fold(question.sentence.forms[word])
        return {form: [Query((form, _marker(question)), settings.window)]}

    verdicts = verdicts_of("volk2000", questions, source, plan)
    for found in verdicts:
        if found.decided and (found.options[-1].score or 0) < settings.threshold:
            found.abstain("a value is under the threshold")
    return verdicts


def volk2001(
    questions: Sequence[Question], source: CountSource, settings: Settings
) -> list[Verdict]:
    """freq(X NEAR P NEAR N2) / freq(X). If a value is unknown, the best must pass the threshold."""

    def forms(question: Question, word: int) -> list[str]:
        return form_and_lemma(question.sentence, word)[0 if settings.lemmas else -1 :]

    def plan(question: Question, word: int) -> Plan:
        marker, nouns = _marker(question), forms(question, question.phrase.noun)
        return {
            x: [Query((x, marker, n), settings.window) for n in nouns]
            for x in forms(question, word)
        }

    verdicts = verdicts_of("volk2001", questions, source, plan)
    for found in verdicts:
        if found.decided and not found.options[-1].score:
            if settings.require_both:
                found.abstain("a value is unknown")
            elif (found.options[0].score or 0) <= settings.threshold:
                found.abstain("a value is unknown, and the best does not pass the threshold")
    return verdicts


def _marker(question: Question) -> str:
    """As written: where the text has "del", a corpus has it too."""
    sentence, phrase = question
    return (
        fold(sentence.forms[phrase.marker_first])
        if phrase.marker_first == phrase.marker_last
        else phrase.marker
    )
