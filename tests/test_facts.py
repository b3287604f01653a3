"""From documents to facts and trees: ids, rows, CoNLL-U output and the wrong language."""

import io
import json
import subprocess
import sys
from pathlib import Path

import pandas
import pytest
from samples import SPANISH, conllu

import ppattach

ENGLISH = "She cut the bread with a knife. It was on the table in the kitchen of the house."


@pytest.fixture
def folder(write):
    lines = [json.dumps({"id": f"d{n}", "text": text}) + "\n" for n, text in enumerate(SPANISH)]
    write("docs/b.jsonl", lines[2])
    return write("docs/a.jsonl", "".join(lines[:2])).parent


def test_a_folder_gives_one_table_by_command_and_in_python(run, load, folder):
    frame = pandas.DataFrame(load("es").read(folder).rows())
    assert list(frame.document.unique()) == ["d0", "d1", "d2"]
    printed = pandas.read_csv(
        io.StringIO(run("attach", folder, "-l", "es", "-f", "tsv").out), sep="\t"
    )
    assert list(printed.columns) == list(frame.columns)
    assert printed.to_json() == frame.to_json()
    for row in frame.itertuples():
        text = SPANISH[int(row.document[1])][row.offset :]
        assert text[row.noun_start : row.noun_end] == row.noun


@pytest.mark.parametrize("text", ["Hello.", ""])
def test_a_text_without_phrases_still_gives_the_header(run, text):
    assert run("attach", "-l", "en", "-f", "tsv", "-t", text).out.count("\n") == 1


def test_a_bad_document_stops_attach(run, write):
    file = write("a.jsonl", '{"text": "Vivo en Lima."}\n{"text": null}\n')
    assert "a.jsonl, line 2" in run("attach", file, "-l", "es").refusal()


def test_pipe_keeps_contexts(load):
    pairs = list(load("es").pipe(zip(SPANISH, "abc", strict=True), as_tuples=True))
    assert pairs == [(load("es")(text), key) for text, key in zip(SPANISH, "abc", strict=True)]
    with pytest.raises(ppattach.PpattachError, match="position 0 is not a"):
        next(load("es").pipe(["ab"], as_tuples=True))


@pytest.mark.parametrize("missing", [None, float("nan"), pandas.NA])
def test_a_missing_value_is_named_by_its_position(load, missing):
    with pytest.raises(ppattach.PpattachError, match="position 2"):
        list(load("es").pipe(["a", "b", missing]))
    with pytest.raises(ppattach.PpattachError, match="not a string"):
        load("es")(missing)


def test_parse_agrees_with_the_records(load):
    text = " ".join([*SPANISH, "Veo al gato con un telescopio."])
    for method in ("combined", "nearest"):
        trees = load("es").using(method).parse(text)
        for a in load("es").using(method)(text):
            tree = trees[a.sentence]
            assert (tree.heads[a.noun.index], tree.relations[a.noun.index]) == (
                a.head.index,
                a.relation,
            )


def validated(text, language):
    command = [Path(sys.executable).with_name("udvalidate"), "--lang", language, "--level", "2"]
    result = subprocess.run(command, input=text, capture_output=True, encoding="utf-8")
    assert "PASSED" in result.stdout + result.stderr, result
    return [line.split("\t") for line in text.splitlines() if line[:1].isdigit()]


def test_conllu_output_is_valid_and_reads_back(run, write):
    awkward = "Huyo\u0301 a través del\n río \x1b con su cuchi-\nllo.\n\n" + "y de sal " * 150
    texts = [*SPANISH, awkward]
    file = write("a.jsonl", "".join(json.dumps({"text": text}) + "\n" for text in texts))
    out = run("attach", file, "-l", "es", "-f", "conllu").out
    rows = validated(out, "es")
    assert out.count("# newdoc id = ") == len(texts)
    place = next(place for place, row in enumerate(rows) if row[1] == "del")
    token, marker, article = rows[place : place + 3]
    assert (token[0], marker[1], article[1]) == (f"{marker[0]}-{article[0]}", "de", "el")
    assert (article[6], article[7]) == (marker[6], "det")
    again = run("attach", "-l", "es", "-f", "conllu", stdin=out.encode()).out
    assert [row[:6] for row in validated(again, "es")] == [row[:6] for row in rows]


def test_the_pieces_of_a_long_line_keep_its_number(run):
    text = "y de sal " * 150 + "\nVivo en Lima.\n"
    records = run("attach", "-l", "es", "--lines", "-f", "jsonl", "-t", text).records
    assert {r["sentence"] for r in records} == {0, 1}
    assert all(text[r["offset"] :].startswith(r["text"]) and len(r["text"]) < 500 for r in records)
    validated(run("attach", "-l", "es", "--lines", "-f", "conllu", "-t", text).out, "es")


def test_output_grows_with_a_given_run_on_and_no_faster(run, write):
    sizes = [
        len(
            run(
                "attach",
                write("a.conllu", conllu("Go" + " to town" * n)),
                "-l",
                "en",
                "-f",
                "jsonl",
            ).out
        )
        for n in (400, 1600)
    ]
    assert 0 < sizes[1] < 5 * sizes[0]


def test_conllu_keeps_the_form_of_a_marker_in_another_spelling(run):
    text = "We drove thru the town and met @ the station."
    out = run("attach", "-l", "en", "-f", "conllu", "-t", text).out
    rows = validated(out, "en")
    assert [row[1:3] for row in rows if row[3] == "ADP"] == [["thru", "through"], ["@", "at"]]


def test_conllu_splits_a_contraction_with_a_pronoun(run):
    out = run("attach", "-l", "pt", "-f", "conllu", "-t", "Eu vendi a casa dele ontem.").out
    rows = validated(out, "pt")
    assert [(row[0], row[1], row[6], row[7]) for row in rows[4:7]] == [
        ("5-6", "dele", "_", "_"),
        ("5", "de", "6", "case"),
        ("6", "ele", "4", "nmod"),
    ]


def test_conllu_plus_and_a_note_that_only_ends_like_space_after(run, write):
    rows = [
        "1\tVivo\t*\tCorrectSpaceAfter=No",
        "2\ten\t*\t_",
        "3\tLima\t*\tSpaceAfter=No ",
        "4\t.\t*\t_",
    ]
    block = "\n".join(rows) + "\n\n"
    file = write("a.conllup", "# global.columns = ID FORM MY:OWN MISC\n" + block * 2)
    records = run("attach", file, "-l", "es", "-f", "jsonl").records
    assert [record["text"] for record in records] == ["Vivo en Lima."] * 2


def test_attach_names_the_likelier_language(run, write):
    result = run("attach", write("es.txt", SPANISH[0]), write("en.txt", ENGLISH), "-l", "es")
    assert result.status == 0
    assert result.err.endswith("en.txt: this looks like English, not Spanish; try -l en\n")
    assert run("attach", "-l", "en", "-t", ENGLISH).err == ""


def test_repair_refuses_the_wrong_language(run, write):
    trees = run("attach", "-l", "en", "-f", "conllu", "-t", ENGLISH).out
    file = write("a.conllu", trees)
    assert "try -l en" in run("repair", file, "-l", "eu", "-o", file).refusal()
    assert file.read_text() == trees


def test_a_language_with_no_fast_pack_names_the_option_even_for_text_without_a_marker(run):
    assert "--model large" in run("attach", "-l", "it", "-t", "Lui mangia.").refusal()


def test_version(run):
    assert run("--version") == (0, f"ppattach {ppattach.__version__}\n", "")
