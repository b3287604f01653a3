"""Endings that settle a case, whatever the model guesses."""

import pytest
from handbuilt import HandBuilt

import ppattach
from ppattach.packs.profile import load_profile
from ppattach.records.batch import Batch


@pytest.mark.parametrize(
    ("word", "tag", "case"),
    [
        ("Euriagatik", "NOUN", "Cau"),
        ("obrengatik", "NOUN", "Cau"),
        ("Mirenentzat", "PROPN", "Ben"),
        ("batekin", "NUM", "Com"),
        ("Malagatik", "PROPN", "Abl"),
        ("mugatik", "NOUN", "Ine"),
        ("etekin", "NOUN", "Ine"),
        ("horregatik", "ADV", "Ine"),
    ],
)
def test_only_a_sure_ending_outranks_the_guess(word, tag, case):
    parser = HandBuilt(f"{word}/{tag}/root/0/Case=Ine")
    parser.case_endings = load_profile("eu").case_endings
    assert parser(Batch(ppattach.load("eu").sentences(word))).cases == [case]


def test_the_fast_pack_follows_the_endings():
    [tree] = ppattach.load("eu").parse("Partida euriagatik eten zuten.")
    assert tree.cases[1] == "Cau"
