"""Which parser runs a model."""

from ppattach.errors import missing_extra
from ppattach.packs.large import LargePack
from ppattach.packs.model import Model
from ppattach.packs.pack import position_pack
from ppattach.packs.profile import Profile
from ppattach.parsing.fast import FastParser
from ppattach.parsing.parser import Parser
from ppattach.parsing.position import PositionParser
from ppattach.phrases.finding import word_order


def parser_for(model: Model) -> Parser:
    fast = FastParser(model.profile, model.fast) if model.fast else None
    if model.large:
        return _large_parser(model.large, fast, model.profile)
    return fast or PositionParser(model.profile, position_pack(model.profile))


def _large_parser(part: LargePack, fast: Parser | None, profile: Profile) -> Parser:
    try:
        from ppattach.parsing.escalation import Escalation
        from ppattach.parsing.large import LargeParser
        from ppattach.text.lexicons import Lemmatiser
    except ImportError:
        raise missing_extra("large", "the large model") from None
    if fast is None:
        return LargeParser(profile, part, Lemmatiser(profile))
    return Escalation(fast, LargeParser(profile, part, fast.lemma), word_order(profile))
