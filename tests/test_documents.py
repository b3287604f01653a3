"""The reader of documents that `attach` and `index` share."""

import csv
import datetime
import gzip
import io
import json
import os
import re
import sys
import zipfile

import pyarrow
import pyarrow.parquet
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from samples import SAVINGS, conllu

from ppattach.errors import PpattachError
from ppattach.io import files, prose
from ppattach.io.documents import BadDocument, Reading, read_documents
from ppattach.io.files import STDIN, read_lines

reusing_fixtures = settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
ROWS = [("a1", "Vive en Lima, Perú."), ("007", 'Dijo "sí";\nsalió de casa.')]
JSON_LINES = "".join(json.dumps({"id": key, "text": text}) + "\n" for key, text in ROWS)
TREEBANK = "# sent_id = s1\n" + conllu("Vive en Lima")


def sheet(separator=",", header=("id", "text"), rows=ROWS, **options):
    stream = io.StringIO(newline="")
    csv.writer(stream, delimiter=separator, **options).writerows([header, *rows])
    return stream.getvalue()


def parquet(**columns):
    pyarrow.parquet.write_table(pyarrow.table(columns), stream := io.BytesIO())
    return stream.getvalue()


def zipped(**members):
    with zipfile.ZipFile(stream := io.BytesIO(), "w") as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return stream.getvalue()


@pytest.fixture
def read(write, monkeypatch):
    """The id and text of each document, or the message of a bad one."""

    def read(name, content, **reading):
        path = write("piped" if name == "-" else name, content)
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(path.read_bytes())))
        return [
            item.message if isinstance(item, BadDocument) else (item.id, item.text)
            for item in read_documents([STDIN if name == "-" else path], Reading(**reading))
        ]

    return read


@pytest.mark.parametrize("name", [None, "a.txt", "a.dat", "-"])
@pytest.mark.parametrize(
    ("own_name", "content", "expected"),
    [
        ("a.jsonl", JSON_LINES, ROWS),
        ("a.csv", sheet(), ROWS),
        ("a.tsv", sheet("\t").encode("utf-16"), ROWS),
        ("a.parquet", parquet(id=["a1", "007"], text=[text for _, text in ROWS]), ROWS),
        ("a.conll", TREEBANK, [("s1", "Vive en Lima")]),
    ],
    ids=["jsonl", "csv", "unicode text", "parquet", "conllu"],
)
def test_structure_is_found_under_any_name(read, name, own_name, content, expected):
    assert read(name or own_name, content) == expected


@pytest.mark.parametrize("content", [JSON_LINES, TREEBANK])
def test_a_log_line_does_not_make_prose_of_what_follows(read, content):
    bad, *rest = read("-", "Loading the model\n\n" + content)
    assert "line 1: not" in bad
    assert rest == read("-", content)


def test_parquet_through_a_pipe(monkeypatch):
    source, sink = os.pipe()
    with os.fdopen(sink, "wb") as stream:
        stream.write(parquet(text=["Uno."]))
    with os.fdopen(source) as stream:
        monkeypatch.setattr(sys, "stdin", stream)
        [document] = read_documents([STDIN], Reading())
    assert (document.text, document.id, document.file) == ("Uno.", 0, None)


@pytest.mark.parametrize(
    "content",
    [
        sheet(";"),
        sheet("|"),
        "sep=;\r\n" + sheet(";"),
        "\ufeff" + sheet(quoting=csv.QUOTE_ALL),
        sheet(lineterminator="\r\r\n"),
        "Reviews, of May\n\n" + sheet(),
        "Reviews;\n;\n" + sheet(";", rows=[ROWS[0], ("", ""), (), ROWS[1]]),
        sheet(header=(" ID", "Text ")),
        sheet(header=("", "text", "id", ""), rows=[("", text, key, "") for key, text in ROWS]),
        'id, text\na1, "Vive en Lima, Perú."\n007, "Dijo ""sí"";\nsalió de casa."',
    ],
)
@pytest.mark.parametrize("name", ["a.csv", "-"])
def test_sheets_as_they_are_saved(read, name, content):
    assert read(name, content) == ROWS


@reusing_fixtures
@given(
    st.lists(st.text('ab ,;"\r\nñ', min_size=1).filter(str.strip), max_size=6),
    st.sampled_from(",;\t"),
    st.sampled_from([("text",), ("id", "text"), ("text", "id"), ("id", "text", "label")]),
)
def test_whatever_a_csv_writer_wrote_comes_back(read, texts, separator, header):
    rows = [[text if name == "text" else "k" for name in header] for text in texts]
    assert [text for _, text in read("a.csv", sheet(separator, header, rows))] == texts


def test_a_large_cell(read):
    assert read("a.csv", sheet(rows=[("1", "uno, " * 100_000)])) == [("1", "uno, " * 100_000)]


def test_stray_quotes_swallow_no_rows(read):
    texts = ['"Open', "plain", 'five inches"', '"Hi," she said', '"Never closed', "last"]
    rows = [(str(number), text) for number, text in enumerate(texts)]
    assert read("a.tsv", "id\ttext\n" + "".join(f"{n}\t{text}\n" for n, text in rows)) == rows
    bad, *rest = read("a.csv", 'id,text\n1,"Open\n2,plain\n3,"a,\nb"\n')
    assert "a.csv, line 2: a misplaced or unclosed" in bad
    assert rest == [("2", "plain"), ("3", "a,\nb")]


def test_a_row_that_does_not_fit_the_header(read):
    long, short = read("a.csv", "id,text\n1,Vino, vio y venció\n2\n")
    assert "line 2: the header has 2 cells and this row 3" in long
    assert "line 3" in short


@pytest.mark.parametrize("name", ["a.csv", "-"])
def test_a_missing_column_is_named_with_those_that_are_there(read, name):
    content = "id,kind,body\n1,text,Uno.\n2,text,Dos.\n"
    with pytest.raises(PpattachError, match=r'no "text" column among "id", "kind", "body".*field'):
        read(name, content)
    assert read(name, content, text_field="Body") == [("1", "Uno."), ("2", "Dos.")]
    with pytest.raises(PpattachError, match=r'no "key" column.*--id-field'):
        read(name, content, text_field="body", id_field="key")


def test_ids_keep_their_type_or_are_row_numbers(read):
    given = ["7", 7, 1.5, None, float("nan"), 2**70, {"$oid": "x"}]
    lines = [json.dumps({"ID": key, "text": "a"}) for key in given] + ["", '{"text": "a"}']
    found = [key for key, _ in read("a.jsonl", "\n".join(lines))]
    assert found == ["7", 7, 1.5, None, None, str(2**70), '{"$oid": "x"}', 7]
    assert read("a.csv", "text\nUno, dos\n\nTres\n") == [(0, "Uno, dos"), (1, "Tres")]
    table = parquet(n=[5], day=[datetime.date(2020, 1, 2)], text=["a"])
    ids = [read("a.parquet", table, id_field=name)[0][0] for name in ("id", "n", "day")]
    assert ids == [0, 5, "2020-01-02"]


def test_bad_records_cost_no_others(read):
    content = '{"text": \n{"body": "a"}\n{"text": null}\n{"text": "\\ud800"}\n{"text": "a"}\n'
    *bad, good = read("a.jsonl", content)
    causes = ["line 1: not a JSON", 'line 2: no "text" field among "body"', "is null", "surrogate"]
    assert all(cause in message for cause, message in zip(causes, bad, strict=True))
    assert good == (4, "a")
    assert "--id-field" in read("a.jsonl", '{"text": "a"}', id_field="key")[0]


def test_conllu_sentences_take_their_documents_id(read, write):
    marks = ["", "# sent_id = 1\n", "# newdoc id = d\n# sent_id = 2\n", "# sent_id = 3\n"]
    content = "".join(mark + conllu("Sí") for mark in [*marks, "# newdoc\n# sent_id = 4\n"])
    assert [key for key, _ in read("a.conllu", content)] == [None, "1", "d", "d", "4"]
    bad, good = read("-", "# sent_id = 0\n1 Vive vivir\n\n" + TREEBANK)
    assert "standard input, line 2: not CoNLL-U" in bad
    assert good == ("s1", "Vive en Lima")
    [document] = read_documents([write("a.conllu", TREEBANK)], Reading())
    assert list(document.sentence.forms) == ["Vive", "en", "Lima"]


OPEN_DOCUMENT = "application/vnd.oasis.opendocument."


@pytest.mark.parametrize("name", ["a.txt", "a.csv", "-"])
@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("<!DOCTYPE html>\n<title>a</title>", "HTML.*pandoc"),
        ("<!-- saved -->\n<p>Vive en <b>Lima</b>.</p>".encode("utf-16"), "HTML.*pandoc"),
        ('<?xml version="1.0"?><TEI/>', "XML.*xmllint"),
        ('<doc id="1">\nVive en Lima.\n', "XML.*xmllint"),
        (r"{\rtf1\ansi Vive en Lima.}", "RTF.*pandoc"),
        ("%PDF-1.7\n1 0 obj", "PDF.*pdftotext"),
        (zipped(**{"word/document.xml": ""}), "Word.*pandoc"),
        (zipped(**{"xl/workbook.xml": ""}), "Excel.*CSV"),
        (zipped(mimetype=OPEN_DOCUMENT + "text"), "OpenDocument.*pandoc"),
        (zipped(mimetype=OPEN_DOCUMENT + "spreadsheet"), "OpenDocument.*CSV"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1", "Word or Excel.*soffice"),
        (json.dumps([{"text": "a"}], indent=1), "JSON array.*jq"),
        (json.dumps(["Uno.", "Dos."]), "JSON array.*jq"),
        (json.dumps({"text": "a"}, indent=1), "JSON spread.*jq"),
    ],
    ids=lambda value: value if ".*" in str(value) else "",
)
def test_other_formats_are_refused_by_name(read, name, content, message):
    with pytest.raises(PpattachError, match=message):
        read(name, content)


@pytest.mark.parametrize(
    "text",
    [
        "<3 to all of you in Lima",
        "<Ana> see you at the station\n<Luis> at six",
        "{sic} was printed in the margin",
        '{"a": 1} is an object in JSON.',
        '["Hello," she said] was cut from the play.',
        "[1] Smith, in a letter to Jones",
        "# Notes\n\n1 in 3 left in May.",
        "%PDF-1.7 is at the start of the file.",
        "Sound, text, video\nand more, of it, too",
        "Text\n\nIt lies on the table.",
        "Dear Ana,\nI am in Lima,\n",
        "1\tFirst of all\n2\tIn the end\n",
    ],
)
def test_prose_that_resembles_structure_is_prose(read, text):
    assert read("a.txt", text) == read("-", text) == [(None, text)]


def test_the_format_and_the_encoding_can_be_given(read):
    assert read("a.html", "<p>Sí</p>", format="text") == [(None, "<p>Sí</p>")]
    assert read("a.dat", "text\nSí", format="csv") == [(0, "Sí")]
    western = "bien\n“niño”\nmal".encode("cp1252")
    before, bad, after = read("a.txt", western)
    assert re.search("line 2: not UTF-8.*--encoding", bad)
    assert (before, after) == ((None, "bien\n"), (None, "mal"))
    assert read("a.txt", western, encoding="windows-1252") == [(None, "bien\n“niño”\nmal")]
    for reading in ({"encoding": "hex"}, {"encoding": "klingon"}, {"format": "xml"}):
        with pytest.raises(PpattachError, match="unknown"):
            Reading(**reading)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be"])
def test_a_byte_order_mark_gives_the_encoding(read, write, encoding):
    text = "Un niño 😀\r\ncon gafas.\n"
    content = ("\ufeff" + text).encode(encoding)
    assert read("a.txt", content) == read("a.txt.gz", gzip.compress(content)) == [(None, text)]
    assert "".join(read_lines(write("a.txt", content))) == text
    assert "line 2: not UTF-8" in read("a.txt", content[:-1] + b"\xd8" * (encoding == "utf-8"))[-1]


@reusing_fixtures
@given(
    st.lists(
        st.sampled_from(["ñu", "Casa", "vino.", " ", "\n", "\r\n", "\r\r\n", "\r"]), min_size=30
    )
)
def test_parts_join_to_give_the_text(write, monkeypatch, words):
    path, cuts = write("a.txt", text := "".join(words)), []
    monkeypatch.setattr(prose, "PART", 12)
    for chunk in (3, 7, 1000):
        monkeypatch.setattr(files, "CHUNK", chunk)
        parts = list(read_documents([path], Reading("text")))
        assert "".join(part.text for part in parts) == text
        assert all(text.startswith(part.text, part.offset) for part in parts)
        assert list(read_lines(path)) == io.StringIO(text, newline="").readlines()
        cuts.append([part.offset for part in parts])
    assert cuts[0] == cuts[1] == cuts[2]
    assert set(cuts[0]) <= {0, *(match.end() for match in re.finditer(r"\r{0,2}\n|\r", text))}


@pytest.mark.parametrize("saving", ["crlf", "cr", "bom"])
@pytest.mark.parametrize(
    ("unit", "ending"),
    [
        ("It ends.\nSo it\ngoes\n\n" + "It ends.\n" * 900, "goes"),
        ("We met Prof.\nSmith in the\ngarden.\n" + "On and\n" * 900, "garden."),
        ("on and on\n", "on"),
    ],
    ids=["blank line", "sentence", "line"],
)
def test_parts_are_cut_where_it_does_least_harm(read, unit, ending, saving):
    *parts, _ = read("a.txt", SAVINGS[saving](unit * (200_000 // len(unit))))
    assert len(parts) >= 3
    assert all(text.split()[-1] == ending and len(text) <= 50_000 for _, text in parts)


def test_a_folder_leaves_out_what_cannot_be_read(write, tmp_path, caplog):
    for name in ("b/deep.txt", "a.md", ".git/config", "page.html", "photo.jpg"):
        write(f"in/{name}", name)
    write("in/authors.csv", "name,born\nAna,1950\n")
    write("in/saved.txt", "<html><body></body></html>")
    texts = [document.text for document in read_documents([tmp_path / "in"], Reading())]
    assert texts == ["a.md", "b/deep.txt"]
    assert "left out 4 files" in caplog.text
    with pytest.raises(PpattachError, match="PDF"):
        read_documents([write("papers/a.pdf", "").parent], Reading())
