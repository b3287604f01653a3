"""Text in our own words."""

from ppattach.packs.profile import Profile
from ppattach.text.tokens import Tokeniser
from ppattach.train.examples import Example, unlabelled


class Words:
    def __init__(self, profile: Profile) -> None:
        self.profile, self._tokeniser = profile, Tokeniser(profile)

    def __call__(self, text: str) -> Example:
        sentence = self._tokeniser.sentence(text)
        return unlabelled(sentence.forms, sentence.starts, sentence.ends)
