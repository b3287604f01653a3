"""Volk (2000) and Volk (2001), as Calvo & Gelbukh (2003, section 2) give them."""

from collections.abc import Sequence

from ppattach.evidence.phrases.query import CountSource, Query
from ppattach.methods.ratios import Plan, form_and_lemma, verdicts_of
from ppattach.methods.verdict import Settings, Verdict
from ppattach.normalise import fold
from ppattach.records.parse import Parse
from ppattach.records.phrases import Phrase


def volk2000(
    parse: Parse, phrases: Sequence[Phrase], source: CountSource, settings: Settings
) -> list[Verdict]:
    """freq(X NEAR P) / freq(X), on full forms. No value may be under the threshold."""

    def plan(parse: Parse, phrase: Phrase) -> Plan:
        marker = _marker(parse, phrase)
        forms = {head: fold(parse.forms[head]) for head in phrase.candidates}
        return {head: {x: [Query((x, marker), settings.window)]} for head, x in forms.items()}

    def checked(verdict: Verdict) -> Verdict:
        if verdict.decided and (verdict.options[-1].score or 0) < settings.threshold:
            return verdict.abstaining("a value is under the threshold")
        return verdict

    return list(map(checked, verdicts_of("volk2000", parse, phrases, source, plan)))


def volk2001(
    parse: Parse, phrases: Sequence[Phrase], source: CountSource, settings: Settings
) -> list[Verdict]:
    """freq(X NEAR P NEAR N2) / freq(X). If a value is unknown, the best must pass the threshold."""

    def forms(word: int) -> list[str]:
        return form_and_lemma(parse, word)[0 if settings.lemmas else -1 :]

    def plan(parse: Parse, phrase: Phrase) -> Plan:
        marker, nouns = _marker(parse, phrase), forms(phrase.noun)
        return {
            head: {x: [Query((x, marker, n), settings.window) for n in nouns] for x in forms(head)}
            for head in phrase.candidates
        }

    def checked(verdict: Verdict) -> Verdict:
        if not verdict.decided or verdict.options[-1].score:
            return verdict
        if settings.require_both:
            return verdict.abstaining("a value is unknown")
        if (verdict.options[0].score or 0) <= settings.threshold:
            return verdict.abstaining(
                "a value is unknown, and the best does not pass the threshold"
            )
        return verdict

    return list(map(checked, verdicts_of("volk2001", parse, phrases, source, plan)))


def _marker(parse: Parse, phrase: Phrase) -> str:
    """As written: where the text has "del", a corpus has it too."""
    is_one_word = phrase.marker_first == phrase.marker_last
    return fold(parse.forms[phrase.marker_first]) if is_one_word else phrase.marker
