"""Phrases for callers who have the candidates and no sentence."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import accumulate

from ppattach.errors import PpattachError
from ppattach.evidence.relations.table import PARSED, RelationCounts, class_of
from ppattach.evidence.triples import ANY
from ppattach.packs.profile import Profile
from ppattach.parsing.parser import Parser
from ppattach.phrases.finding import FLOOR, ranked_shares
from ppattach.phrases.markers import preposition
from ppattach.records.batch import Batch
from ppattach.records.parse import ROOT, Parse
from ppattach.records.phrases import Phrase, Phrases
from ppattach.records.sentence import Given, Sentence

Tagged = tuple[str, str]  # a word and its universal tag
Head = str | Tagged
Choice = tuple[Sequence[Head], str, str]  # the heads, the marker and the noun

MAX_HEADS = 100


class Chooser:
    """Each choice becomes a bare clause, "see the cat with the hat", that the parser can read."""

    def __init__(self, profile: Profile, parser: Parser, relations: RelationCounts | None) -> None:
        self._profile, self._parser, self._relations = profile, parser, relations

    def phrases(self, choices: Sequence[Choice]) -> Phrases:
        clauses = list(map(self._tagged, choices))
        parse = self._parser(Batch(map(_sentence, clauses)))
        if self._parser.reads_raw_text and self._profile.determiners:
            # The network reads better with articles, and only now are the genders known.
            clauses = [self._with_articles(parse, extent) for extent in parse.batch.extents]
            parse = self._parser(Batch(map(_sentence, clauses)))
        phrases = [self._phrase(parse, number) for number in range(len(clauses))]
        return Phrases(replace(parse, heads=[ROOT] * len(parse)), phrases)

    def _tagged(self, choice: Choice) -> list[Tagged]:
        """The verbs, the other heads, the marker's words and the noun."""
        heads, marker, noun = choice
        is_list = not isinstance(heads, str) and 0 < len(heads) <= MAX_HEADS
        if not (is_list and marker.strip() and noun.strip()):
            raise PpattachError(
                f"choose takes a list of 1 to {MAX_HEADS} heads, a marker and a noun"
            )
        tagged = [
            (head, self._tag(head, place)) if isinstance(head, str) else head
            for place, head in enumerate(heads)
        ]
        if any(tag in ("ADP", "DET") for _, tag in tagged):
            raise PpattachError("a head is a content word: tag it VERB, NOUN, ADJ or the like")
        tagged.sort(key=lambda head: head[1] != "VERB")
        return [*tagged, *((word, "ADP") for word in marker.split()), (noun, "NOUN")]

    def _tag(self, head: str, place: int) -> str:
        """The first head is a verb and the rest are nouns, unless the counts rule that out."""
        is_verb = place == 0 or self._profile.head_final
        expected, other = ("VERB", "NOUN") if is_verb else ("NOUN", "VERB")
        if self._relations is None:
            return expected
        table = self._relations.table
        lemmas = table.word_ids(self._parser.lemma(head, tag) for tag in (expected, other))
        classes = table.link_ids(map(class_of, (expected, other)))
        usual, rival = table.lookup(PARSED, lemmas, classes, ANY)
        return other if rival > 100 * (usual + 0.05) else expected

    def _with_articles(self, parse: Parse, extent: range) -> list[Tagged]:
        """Each noun gets its definite article, which a profile lists last."""
        words, determiners = [], self._profile.determiners
        for word in extent:
            number = (parse.numbers[word] or "sing").lower()
            found = determiners.get(f"{parse.genders[word].lower()}_{number}")
            if (found := found or determiners.get(number)) and parse.tags[word] == "NOUN":
                words.append((found[-1], "DET"))
            words.append((parse.forms[word], parse.tags[word]))
        return words

    def _phrase(self, parse: Parse, number: int) -> Phrase:
        extent = parse.batch.extents[number]
        marker, noun = [word for word in extent if parse.tags[word] == "ADP"], extent[-1]
        name = " ".join(preposition(parse.forms[word], self._profile) for word in marker)
        heads = {w: FLOOR for w in range(extent.start, marker[0]) if parse.tags[w] != "DET"}
        if self._parser.reads_raw_text and not self._profile.head_final:
            options = zip(parse.options[noun].tolist(), parse.chances[noun].tolist(), strict=True)
            heads |= {head: chance + FLOOR for head, chance in options if head in heads}
        return Phrase(number, noun, name, marker[0], marker[-1], noun, ranked_shares(heads))


def _sentence(words: list[Tagged]) -> Sentence:
    forms, tags = [form for form, _ in words], [tag for _, tag in words]
    starts = [0, *accumulate(len(form) + 1 for form in forms[:-1])]
    ends = [start + len(form) for start, form in zip(starts, forms, strict=True)]
    return Sentence(" ".join(forms), forms, starts, ends, given=Given({"tags": tags}))
