"""Takes tokenised sentences to phrases with candidate heads."""

from collections.abc import Sequence
from functools import cached_property, lru_cache

from ppattach.errors import PpattachError
from ppattach.normalise import fold
from ppattach.packs.pack import Pack, built_in_pack, find_pack
from ppattach.packs.profile import Profile
from ppattach.parsing.chunks import chunk
from ppattach.parsing.fast import Network
from ppattach.parsing.position import position_chances, position_features
from ppattach.phrases.candidates import add_candidates
from ppattach.phrases.finding import find_phrases
from ppattach.records.sentence import Phrase, Sentence
from ppattach.text.lemmas import Endings, apply_rules
from ppattach.trees.decoding import is_below


def packless_weights(profile: Profile) -> Pack:
    """The pack whose weights serve a language without one: that of the same word order."""
    return built_in_pack("eu" if profile.head_final else "es")


class Analyser:
    def __init__(self, profile: Profile) -> None:
        self.profile, self.pack = profile, find_pack(profile)
        self.lemma = lru_cache(100_000)(self._lemma)

    @cached_property
    def network(self) -> Network | None:
        return Network(self.pack) if self.pack else None

    def parse(self, sentences: Sequence[Sentence]) -> None:
        """Fill in whatever the sentences lack, and give each a tree of our own."""
        if self.network:
            self.network.annotate(sentences)
        for sentence in sentences:
            self.complete(sentence)
            if not self.network:
                chunk(sentence, self.profile.head_final)

    def phrases(self, sentence: Sentence) -> list[Phrase]:
        """The phrases of a parsed sentence that have somewhere to attach."""
        phrases = find_phrases(sentence, self.profile)
        for phrase in phrases:
            if self.network:
                add_candidates(sentence, phrase, self.profile.head_final)
            else:
                self._place(sentence, phrase)
        return [phrase for phrase in phrases if phrase.candidates]

    def complete(self, sentence: Sentence) -> None:
        """Supply the lemmas and empty features that a tagged sentence lacks."""
        if sentence.forms and not sentence.tags:
            raise PpattachError(
                f"{self.profile.name} has no pack, so it cannot tag text; "
                "give a .conllu file with the UPOS column filled by any tagger"
            )
        blanks = [""] * len(sentence)
        sentence.genders = sentence.genders or blanks
        sentence.numbers = sentence.numbers or blanks
        sentence.cases = sentence.cases or blanks
        if not sentence.lemmas:
            sentence.lemmas = list(map(self.lemma, sentence.forms, sentence.tags))
        elif "" in sentence.lemmas:
            words = zip(sentence.lemmas, sentence.forms, sentence.tags, strict=True)
            sentence.lemmas = [given or self.lemma(form, tag) for given, form, tag in words]

    def _place(self, sentence: Sentence, phrase: Phrase) -> None:
        features = position_features(sentence, phrase, self.profile)
        phrase.candidates = position_chances(features, self._position_weights)
        for head in phrase.candidates:
            if not is_below(head, phrase.noun, sentence.heads):
                sentence.heads[phrase.noun] = head
                return

    def _lemma(self, form: str, tag: str) -> str:
        if not self.network:
            return fold(form)
        return apply_rules(
            self.network.vocabulary.restored(fold(form)), self._lemma_rules.get(tag, {})
        )

    @cached_property
    def _lemma_rules(self) -> dict[str, Endings]:
        assert self.pack is not None
        return dict(self.pack.record("lemmas.json.gz"))

    @cached_property
    def _position_weights(self) -> dict[str, float]:
        return dict(packless_weights(self.profile).record("position.json.gz"))
