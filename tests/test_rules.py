"""Rules files: reading them, and saying what each rule did."""

import pytest
from fake_services import FakeWikipedia
from samples import ROOT, TABLE_SAVINGS

import ppattach

TEXT = "Veo al gato con un telescopio. "
# `nearest` gives the phrase to the noun, whichever network has parsed the sentence.
NEAREST = ("-l", "es", "-m", "nearest")


def read(path, language="es"):
    rules = ppattach.load(language, rules=path).rule_effects()
    return [(rule.head, rule.marker, rule.noun) for rule in rules]


@pytest.mark.parametrize("saving", TABLE_SAVINGS)
def test_rules(run, write, saving):
    rules = write(
        "r.csv",
        TABLE_SAVINGS[saving]("head\tpreposition\tnoun\nver\tcon\t*\ncamión\tcon\ttelescopio\n"),
    )
    text = "Veo el camión con un telescopio. Veo el camión con remolque. Vivo en Lima."
    records = run("attach", "-l", "es", "--rules", rules, "-t", text, "-f", "jsonl").records
    assert [(r["head"]["text"], r["method"]) for r in records] == [
        ("camión", "rule"),
        ("Veo", "rule"),
        ("Vivo", "combined"),
    ]
    assert records[0]["reason"].startswith("r.csv, line ")


def test_a_malformed_rule_is_named(run, write):
    assert (
        "r.tsv, line 2"
        in run("attach", "-l", "es", "--rules", write("r.tsv", "ver\tcon\nver\n")).refusal()
    )


@pytest.mark.parametrize(
    ("content", "rule"),
    [
        ("Preposition,Head,Object\ncon,gato,bota\n", ("gato", "con", "bota")),
        ("head,preposition,comment\ngato,con,checked\n", ("gato", "con", None)),
        ("head,preposition,noun,by\ngato,con,bota,Ana\n", ("gato", "con", "bota")),
        ("núcleo;preposición;nombre\ngato;con;bota\n", ("gato", "con", "bota")),
        ("# old, in May\n#ver,con,una bota\nsalir,Debido al\n", ("salir", "debido a", None)),
        ("case,del,verb\n", ("case", "de", "verb")),
    ],
)
def test_forms_of_a_rule(write, caplog, content, rule):
    assert read(write("r.csv", content)) == [rule]
    assert "marker" not in caplog.text


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("head,preposition,checked\ngato,con,yes\n", "line 1: the header is not understood"),
        ("head,noun\ngato,bota\n", "line 1: the header is not understood (it has no preposition)"),
        ("parent,link,child\ngato,con,bota\n", "name the columns head, preposition, noun"),
        ("head,preposition\ngato,con,bota\n", "line 2: the header has 2 cells and this row 3"),
        ("gato,cno,bota\n", "line 1: 'cno' is not a listed marker of Spanish"),
        ("ver,con\ngato con bota\n", "line 2: expected a head"),
    ],
)
def test_what_is_not_understood_is_refused(run, write, content, message):
    assert message in run("attach", "-l", "es", "--rules", write("r.csv", content)).refusal()


def test_doubtful_rows_are_reported_in_a_few_lines(run, write):
    rules = write("r.csv", "gato con bota\nver,con\n" + "ver,cno\n" * 50)
    result = run("attach", *NEAREST, "--rules", rules, "-t", TEXT)
    assert (result.status, result.err.count("\n")) == (0, 13)
    assert "r.csv, line 1: taken for a title" in result.err
    assert "r.csv, line 3: 'cno' is not a listed marker" in result.err


def test_a_heading_may_be_a_preposition(write):
    rules = write("r.csv", "head,preposition,noun,by\ncut,with,knife,Ana\n")
    assert read(rules, "en") == [("cut", "with", "knife")]


def test_a_file_with_no_rules_is_reported(write, caplog):
    assert (read(write("r.csv", "head,preposition\n")), "no rules" in caplog.text) == ([], True)


def test_cases_and_unlisted_postpositions(write, caplog):
    rules = read(write("r.tsv", "bildu\tparean\nbildu\tCom\n"), "eu")
    assert rules == [("bildu", "parean", None), ("bildu", "com", None)]
    assert ("line 1: 'parean'" in caplog.text, "line 2" in caplog.text) == (True, False)


def test_effects_in_python(write):
    rules = write("r.csv", "gato,con,bota\nver,con\nver,sin\n")
    resolver = ppattach.load("es", method="nearest", rules=rules)
    resolver(TEXT * 2 + "Veo al gato con una bota.")
    resolver.choose(["ver", "gato"], "con", "lupa")
    assert [(e.place, e.decided, e.overturned) for e in resolver.rule_effects()] == [
        ("r.csv, line 2", 3, 3),
        ("r.csv, line 1", 1, 0),
        ("r.csv, line 3", 0, 0),
    ]
    assert not any(effect.decided for effect in resolver.using("noun").rule_effects())


def test_a_method_that_abstains_is_not_overturned(write):
    table, rules = write("t.tsv", "otro\t1\n"), write("r.csv", "ver,con\n")
    resolver = ppattach.load("es", method="calvo-gelbukh", evidence=table, rules=rules)
    resolver(TEXT)
    assert [(e.decided, e.overturned) for e in resolver.rule_effects()] == [(1, 0)]


@pytest.mark.parametrize("workers", [1, 2])
def test_attach_reports_effects(run, write, workers):
    rules, text = write("r.csv", "Mine\nver,con\n"), write("a.txt", TEXT * 3000)
    result = run("attach", text, *NEAREST, "--rules", rules, "--workers", workers, "-f", "tsv")
    assert result.err.splitlines()[1:] == [
        "rules applied: 1 of 1; compared with nearest",
        "  r.csv, line 2 (ver con *): decided 3,000, overturned 3,000",
    ]


def test_the_report_is_short(run, write):
    nouns = [f"lupa{letter}" for letter in "abcdefghijklm"]
    rules = write("r.csv", "".join(f"ver,con,{noun}\n" for noun in nouns))
    listed = write("q.txt", "".join(f"ver gato con {noun} V\n" for noun in nouns))
    lines = run("evaluate", listed, *NEAREST, "--rules", rules).err.splitlines()
    assert (len(lines), lines[-1]) == (12, "  3 more: decided 3, overturned 3")


def test_repair_reports_effects(run, write):
    parsed, rules = ROOT / "examples" / "parsed.conllu", write("r.csv", "zebra,with\n")
    assert "rules applied: 0 of 1" in run("repair", parsed, "-l", "en", "--rules", rules).err


def test_a_service_is_not_asked_what_a_rule_has_decided(run, write, monkeypatch, tmp_path):
    with FakeWikipedia([TEXT]) as server:
        for name, value in server.environment(tmp_path).items():
            monkeypatch.setenv(name, value)
        options = ["-m", "calvo-gelbukh", "-e", server.spec, "--rules", write("r.csv", "ver,con\n")]
        result = run("attach", "-l", "es", *options, "-t", "Veo gatos con un telescopio.")
    assert (server.requests, "compared with structure" in result.err) == ([], True)
