"""ppattach attach: its inputs, its outputs and its refusals."""

import csv
import gzip
import io
import os
import re
import subprocess
import sys

import psutil
import pytest
from samples import COMMAND, SAVINGS, SPANISH, conllu, decisions

TEXT = "\n\n".join(SPANISH) + "\n"
JSON = ("attach", "-l", "es", "-f", "jsonl")
WORDS = "Veo/ver/VERB al/al/ADP gato/gato/NOUN con/con/ADP un/uno/DET telescopio/telescopio/NOUN"


def test_the_record(run):
    record = run(*JSON, "-t", "Hola. Puso el pan en una caja.").records[-1]
    assert (record["sentence"], record["offset"], record["method"]) == (1, 6, "combined")
    assert record["phrase"] == {"text": "en una caja", "start": 12, "end": 23}
    assert record["head"] == {
        "text": "Puso",
        "lemma": "poner",
        "upos": "VERB",
        "start": 0,
        "end": 4,
        "index": 0,
    }
    assert [c["head"]["text"] for c in record["candidates"]] == ["Puso", "pan"]
    assert record["confidence"] == record["candidates"][0]["probability"]
    assert {c["query"]: c["count"] for c in record["candidates"][0]["evidence"]}["poner en *"] > 0


def test_the_terminal_view_marks_phrase_and_head(run):
    out = run("attach", "-l", "es", "-t", "Puso el pan en una caja").out
    assert "*Puso* el pan [en una caja]  →  Puso " in out


@pytest.mark.parametrize("saving", SAVINGS)
def test_text_as_it_is_saved(run, write, saving):
    clean = run(*JSON, stdin=TEXT.encode()).records
    assert decisions(run(*JSON, write("a.txt", SAVINGS[saving](TEXT))).records) == decisions(clean)


def test_lines_counts_empty_lines(run):
    records = run(*JSON, "--lines", stdin=b"\nVivo en Lima. Voy a Quito.\n\nSale de casa\n").records
    assert [(r["sentence"], r["offset"]) for r in records] == [(1, 1), (1, 1), (3, 29)]


def test_several_files_number_their_sentences_in_one_run(run, write):
    files = [write("a.txt", "Vivo en Lima."), write("b.txt.gz", gzip.compress(b"Voy a Quito."))]
    assert [(r["sentence"], r["file"]) for r in run(*JSON, *files).records] == [
        (0, str(files[0])),
        (1, str(files[1])),
    ]


@pytest.mark.parametrize("saving", SAVINGS)
def test_conllu_heads_are_never_read(run, write, saving):
    wrong = " ".join(word + "/banana/nmod" for word in WORDS.split())
    clean = run(*JSON, write("a.conllu", conllu(WORDS))).records
    assert decisions(
        run(*JSON, write("b.CoNLLU", SAVINGS[saving](conllu(wrong)))).records
    ) == decisions(clean)


def test_conllu_with_words_alone_and_a_multiword_token(run, write):
    lines = conllu("Sale de el cine/_/_/_/_/_/_/SpaceAfter=No .").split("\n")
    lines.insert(1, "2-3\tdel" + "\t_" * 8)
    [record] = run(*JSON, write("a.conllu", "\n".join(lines))).records
    assert (record["text"], record["phrase"]["text"], record["head"]["lemma"]) == (
        "Sale del cine.",
        "del cine",
        "salir",
    )


def test_baselines(run):
    text = "Compró un libro y lo leyó en casa."
    assert run(*JSON, "-t", text, "-m", "nearest").records[0]["head"]["text"] == "leyó"
    assert run(*JSON, "-t", text, "-m", "noun").records[0]["head"]["text"] == "libro"
    assert run(*JSON, "-t", "En casa leyó.", "-m", "noun").records[0]["head"] is None


def test_tsv_cells_stay_text(run):
    out = run(
        "attach", "-l", "en", "-f", "tsv", "-t", '=SUM(A1) went to Rome.\n\n"She\tsat on it'
    ).out
    rows = list(csv.DictReader(io.StringIO(out), delimiter="\t"))
    assert [row["text"] for row in rows] == ["'=SUM(A1) went to Rome.", '"She sat on it']


@pytest.mark.parametrize("style", ["pretty", "tsv", "jsonl"])
def test_control_characters_do_not_reach_the_terminal(run, style):
    out = run(
        "attach", "-l", "en", "-f", style, "-t", "She sat on the \x1b[2J \x9b \u202e mat."
    ).out
    assert "mat" in out
    assert not set(out) & set("\x1b\x9b\u202e")


@pytest.mark.parametrize("style", ["pretty", "jsonl"])
def test_empty_text(run, style):
    assert run("attach", "-l", "es", "-f", style, "-t", "") == (0, "", "")


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.txt", "bien\nniño\n".encode("latin-1"), "a.txt, line 2: not UTF-8"),
        ("a.txt", "hola".encode("utf-16-le"), "line 1: not UTF-8"),
        ("a.conllu", "# ok\n1 Veo ver\n", "a.conllu, line 2: not CoNLL-U"),
        ("a.conllu", conllu("a b")[:-1] * 2, "line 3: expected word 3"),
        ("a.txt.gz", gzip.compress(TEXT.encode())[:40], "a.txt.gz: cannot read"),
        ("a.txt.gz", gzip.compress(b"a" * 30_000_000, 1), "line 1: over 20,000,000 characters"),
    ],
    ids=["latin-1", "utf-16", "spaces", "no blank line", "truncated", "bomb"],
)
def test_bad_files(run, write, name, content, message):
    assert message in run(*JSON, write(name, content)).refusal()


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["-l", "es", "missing.txt"], "missing.txt: no such file"),
        (["-l", "xx", "-t", "a"], "unknown language 'xx'; use ca, de, en"),
        (["-l", "es", "-m", "best", "-t", "a"], "unknown method 'best'"),
        (["-l", "es", "-f", "xml"], "xml"),
        (["-l", "es", "--min-confidence", "80"], "from 0 to 1"),
        (["-l", "es", "-e", "wikipedia"], "no such index or table"),
        (["-t", "a"], "--lang"),
    ],
)
def test_mistakes(run, arguments, message):
    assert message in run("attach", *arguments).refusal()


def test_workers_keep_the_order(run, write):
    file = write("a.txt", TEXT * 500)
    assert run(*JSON, file, "--workers", 2).out == run(*JSON, file).out != ""


def test_a_killed_worker_gets_a_message(write):
    command = [*COMMAND, *JSON, write("a.txt", TEXT * 5000), "--workers", "2"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.readline()
        children = psutil.Process(process.pid).children()
        next(child for child in children if "spawn_main" in " ".join(child.cmdline())).kill()
        error = process.communicate()[1].decode()
    assert process.returncode == 2 and "fewer --workers" in error and "Traceback" not in error


def test_a_given_run_on_keeps_its_cells_and_comments(run, write):
    long = " ".join(f"gato/gato/NOUN/_/_/_/_/Place={place}" for place in range(300))
    file = write("a.conllu", "# sent_id = cats\n" + conllu(long))
    out = run("attach", file, "-l", "es", "-f", "conllu").out
    assert re.findall(r"Place=(\d+)", out) == list(map(str, range(300)))
    assert re.findall("sent_id = (.*)", out) == ["cats", "0-1", "0-2"]


def test_workers_read_the_named_evidence(run, write):
    table = write("t.tsv", "gato\t90\ngato con un telescopio\t9\nveo\t90\n")
    command = (*JSON, "-t", "Veo un gato con un telescopio.", "-m", "calvo-gelbukh", "-e", table)
    [record] = run(*command, "--workers", 2).records
    assert record["head"]["text"] == "gato"
    assert [record] == run(*command).records


def test_a_closed_pipe_ends_quietly(write):
    with subprocess.Popen(
        [*COMMAND, *JSON, write("a.txt", TEXT * 2000)],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
    ) as process:
        process.stdout.readline()
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 0)


def test_telemetry_is_off_before_onnxruntime_loads_and_no_socket_opens():
    script = """
import os, sys
def audit(event, arguments):
    assert not event.startswith("socket.") , event
    if event == "import" and arguments[0] == "onnxruntime":
        print(os.environ.get("ORT_DISABLE_TELEMETRY"))
sys.addaudithook(audit)
import ppattach
ppattach.load("es")("Vivo en Lima.")
"""
    environment = {name: value for name, value in os.environ.items() if "TELEMETRY" not in name}
    assert subprocess.check_output([sys.executable, "-c", script], env=environment) == b"1\n"
