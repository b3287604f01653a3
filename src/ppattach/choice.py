"""Questions for callers who have the candidates and no sentence."""

from collections.abc import Sequence
from itertools import accumulate, repeat

from ppattach.errors import PpattachError
from ppattach.evidence.relations.table import PARSED, RelationCounts, class_of
from ppattach.evidence.triples import ANY
from ppattach.methods.verdict import Question
from ppattach.packs.profile import Profile
from ppattach.parsing.analyser import Analyser
from ppattach.phrases.candidates import FLOOR, ranked_shares
from ppattach.phrases.finding import preposition
from ppattach.records.sentence import ROOT, Phrase, Sentence

Tagged = tuple[str, str]  # a word and its universal tag
Head = str | Tagged
Choice = tuple[Sequence[Head], str, str]  # the heads, the marker and the noun

MAX_HEADS = 100


def questions_of(
    choices: Sequence[Choice], analyser: Analyser, relations: RelationCounts | None
) -> list[Question]:
    """Each choice becomes a bare clause, "see the cat with the hat", that the network can read."""
    tagged = [_tagged(choice, analyser, relations) for choice in choices]
    profile = analyser.profile
    questions = [_question(words, profile, [""] * len(words)) for words in tagged]
    analyser.parse([sentence for sentence, _ in questions])
    if analyser.pack and profile.determiners:
        # The network reads better with articles, and only now are the genders known.
        articles = (_articles(sentence, profile) for sentence, _ in questions)
        questions = list(map(_question, tagged, repeat(profile), articles))
        analyser.parse([sentence for sentence, _ in questions])
    for sentence, phrase in questions:
        chances = phrase.candidates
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
        phrase.candidates = ranked_shares(chances)
        sentence.heads = [ROOT] * len(sentence)
    return questions


def _tagged(choice: Choice, analyser: Analyser, relations: RelationCounts | None) -> list[Tagged]:
    """The verbs, the other heads, the marker's words and the noun."""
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
    if any(tag in ("ADP", "DET") for _, tag in tagged):
        raise PpattachError("a head is a content word: tag it VERB, NOUN, ADJ or the like")
    tagged.sort(key=lambda head: head[1] != "VERB")
    return [*tagged, *((word, "ADP") for word in marker.split()), (noun, "NOUN")]


def _articles(sentence: Sentence, profile: Profile) -> list[str]:
    """The definite article of each noun, which a profile lists last."""
    articles = []
    for tag, gender, number in zip(sentence.tags, sentence.genders, sentence.numbers, strict=True):
        keys = (f"{gender}_{number or 'sing'}".lower(), (number or "sing").lower())
        found = [profile.determiners[key][-1] for key in keys if profile.determiners.get(key)]
        articles.append(found[0] if found and tag == "NOUN" else "")
    return articles


def _question(tagged: list[Tagged], profile: Profile, articles: list[str]) -> Question:
    words: list[Tagged] = []
    for word, article in zip(tagged, articles, strict=True):
        words += [(article, "DET"), word] if article else [word]
    forms, tags = [form for form, _ in words], [tag for _, tag in words]
    starts = [0, *accumulate(len(form) + 1 for form in forms[:-1])]
    ends = [start + len(form) for start, form in zip(starts, forms, strict=True)]
    marker, noun = [word for word, tag in enumerate(tags) if tag == "ADP"], len(words) - 1
    name = " ".join(preposition(forms[word], profile) for word in marker)
    heads = {word: FLOOR for word in range(marker[0]) if tags[word] != "DET"}
    phrase = Phrase(noun, name, marker[0], marker[-1], noun, heads)
    return Question(Sentence(" ".join(forms), forms, starts, ends, tags=tags), phrase)


def _tag(head: str, place: int, analyser: Analyser, relations: RelationCounts | None) -> str:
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
