"""Dictionaries and lists of quadruples, as people save them."""

import pytest
from samples import TABLE_SAVINGS

from ppattach import PpattachError
from ppattach.evaluation.quadruples import read_quadruples
from ppattach.evidence.dictionary import read_dictionary
from ppattach.evidence.relations.table import NOUN
from ppattach.normalise import fold


def english(path, lemma):
    return read_dictionary(path).translations(lemma, NOUN)


@pytest.mark.parametrize("saving", TABLE_SAVINGS)
def test_dictionaries_as_they_are_saved(write, saving):
    content = "lemma\ttag\tenglish\tweight\npão\tNOUN\tbread\t1\npão\tNOUN\tloaf\t2\n"
    assert english(write("d.csv", TABLE_SAVINGS[saving](content)), "pão") == ["loaf", "bread"]


@pytest.mark.parametrize(
    ("content", "lemma", "translation"),
    [
        ("English,Italian\nbread,pane\n", "pane", "bread"),
        ("it,en\npane,bread\n", "pane", "bread"),
        ("english,lemma,notes\nbread,pane,common\n", "pane", "bread"),
        ("fonte,source\npane,bread\n", "fonte", "source"),
        ("il pane,bread\nmeta,target\n", "meta", "target"),
        ("pane,bread\npeso,weight\ncasa,house\nlemma,translation\n", "pane", "bread"),
        ("parte,part,3\n", "parte", "part"),
        ("mille,NUM,1000\n", "mille", "1000"),
        ("# mine, of May\n#pane,#bread\n", "#pane", "#bread"),
    ],
)
def test_layouts_of_a_dictionary(write, content, lemma, translation):
    assert english(write("d.csv", content), lemma) == [translation]


def test_weights_as_programs_write_them(write):
    content = 'casa,hut,1e-05\ncasa,home,"7,5"\ncasa,house,"1,200"\ncasa,flat,0.411\n'
    assert english(write("d.csv", content), "casa") == ["house", "home", "flat", "hut"]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("en,it\nbread,pane\n", "line 1: the header is not understood"),
        ("lemma,english,rank\npane,bread,1\n", "line 1: the header is not understood"),
        ("pane,NOUN,bread\ncasa,NOUN\n", "line 2: expected lemma and English"),
        ("lemma,tag,english\ncasa,house\n", "line 2: expected lemma and English"),
    ],
)
def test_a_dictionary_that_is_not_understood(write, content, message):
    with pytest.raises(PpattachError, match=message):
        read_dictionary(write("d.csv", content))


@pytest.mark.parametrize("saving", TABLE_SAVINGS)
def test_quadruples_as_they_are_saved(write, saving):
    content = "verb\tn1\tprep\tn2\tlabel\nleft\tcafé\tout of\tSan José\tV\n"
    [found] = read_quadruples(write("q.csv", TABLE_SAVINGS[saving](content)))
    assert (fold(found.marker), fold(found.noun), found.to_verb) == ("out of", "san josé", True)


@pytest.mark.parametrize(
    "content",
    [
        "7 sold 1,000 to ; V\n",
        "sold  1,000 to ; v\n",
        "s1\tsold 1,000 to ;\tV\n",
        "a\tsold\t1,000\tto\t;\tV\n",
        'sold,"1,000",to,;,V\n',
        "id verb noun preposition noun V|N\n7 sold 1,000 to ; V\n",
    ],
)
def test_layouts_of_quadruples(write, content):
    assert list(read_quadruples(write("q.txt", content))) == [("sold", "1,000", "to", ";", True)]


@pytest.mark.parametrize("row", ["left town for San José V", "left town for José X", "a b c V"])
def test_a_malformed_quadruple_is_named_even_on_the_first_line(write, row):
    with pytest.raises(PpattachError, match="line 1"):
        list(read_quadruples(write("q.txt", f"{row}\nsaw owner of dogs N\n")))
