"""Which parser reads a language."""

from ppattach.packs.pack import find_pack, position_pack
from ppattach.packs.profile import Profile
from ppattach.parsing.fast import FastParser
from ppattach.parsing.parser import Parser
from ppattach.parsing.position import PositionParser


def parser_for(profile: Profile) -> Parser:
    pack = find_pack(profile)
    return FastParser(profile, pack) if pack else PositionParser(profile, position_pack(profile))
