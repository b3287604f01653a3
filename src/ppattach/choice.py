"""Questions for callers who have the candidates and no sentence."""

from collections.abc import Sequence
from itertools import accumulate

from ppattach.analysis.analyser import Analyser
from ppattach.analysis.candidates import FLOOR
from ppattach.analysis.phrases import preposition
from ppattach.errors import PpattachError
from ppattach.evidence.relations import PARSED, Relations, class_of
from ppattach.evidence.triples import ANY
from ppattach.methods.verdict import Question
from ppattach.sentence import ROOT, Phrase, Sentence

Head = str | tuple[str, str]  # a word, or a word and its universal tag
Choice = tuple[Sequence[Head], str, str]  # the heads, the marker and the noun

MAX_HEADS = 100


def questions_of(
    choices: Sequence[Choice], analyser: Analyser, relations: Relations | None
) -> list[Question]:
    """Each choice becomes a bare clause, "see cat with telescope", that the network can read."""
    questions = [_question(choice, analyser, relations) for choice in choices]
    analyser.parse([sentence for sentence, _ in questions])
    for sentence, phrase in questions:
        chances = dict.fromkeys(range(phrase.marker_first), FLOOR)
        if (
            sentence.options is not None
            and sentence.chances is not None
            and not analyser.profile.head_final
        ):
            ranked = zip(
                sentence.options[phrase.noun].tolist(),
                sentence.chances[phrase.noun].tolist(),
                strict=True,
            )
            chances |= {head: chance + FLOOR for head, chance in ranked if head in chances}
        total = sum(chances.values())
        phrase.candidates = {
            head: chances[head] / total for head in sorted(chances, key=lambda h: -chances[h])
        }
        sentence.heads = [ROOT] * len(sentence)
    return questions


def _question(choice: Choice, analyser: Analyser, relations: Relations | None) -> Question:
    heads, marker, noun = choice
    if (
        isinstance(heads, str)
        or not 0 < len(heads) <= MAX_HEADS
        or not marker.strip()
        or not noun.strip()
    ):
        raise PpattachError(f"choose takes a list of 1 to {MAX_HEADS} heads, a marker and a noun")
    tagged = [
        (head, _tag(head, place, analyser, relations)) if isinstance(head, str) else head
        for place, head in enumerate(heads)
    ]
    tagged.sort(key=lambda head: head[1] != "VERB")
    words = [*tagged, *((word, "ADP") for word in marker.split()), (noun, "NOUN")]
    forms = [form for form, _ in words]
    starts = [0, *accumulate(len(form) + 1 for form in forms[:-1])]
    ends = [start + len(form) for start, form in zip(starts, forms, strict=True)]
    sentence = Sentence(" ".join(forms), forms, starts, ends, tags=[tag for _, tag in words])
    name, last = (
        " ".join(preposition(word, analyser.profile) for word in marker.split()),
        len(forms) - 1,
    )
    return Question(sentence, Phrase(last, name, len(heads), last - 1, anchor=last))


def _tag(head: str, place: int, analyser: Analyser, relations: Relations | None) -> str:
    """The first head is a verb and the rest are nouns, unless the counts all but rule that out."""
    expected, other = (
        ("VERB", "NOUN") if place == 0 or analyser.profile.head_final else ("NOUN", "VERB")
    )
    if relations is None:
        return expected
    table = relations.table
    lemmas = table.word_ids(analyser.lemma(head, tag) for tag in (expected, other))
    usual, rival = table.lookup(
        PARSED, lemmas, table.link_ids(map(class_of, (expected, other))), ANY
    )
    return other if rival > 100 * (usual + 0.05) else expected
