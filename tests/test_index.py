"""Counting: exactness, corpus formats and refusals."""

import bz2
import gzip
import io
import json
import lzma
import shutil
import tarfile
from pathlib import Path

import numpy
import pyarrow
import pyarrow.parquet
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from samples import SAVINGS, conllu
from xopen import xopen

import ppattach
from ppattach.evidence.index import Index
from ppattach.packs.profile import load_profile

LINES = ["El camión sale del puerto.", "Veo el camión, con luces. El camión frena."]
TEXT = "\n".join(LINES) + "\n"
PHRASES = ["el camión", "camión con", "luces el", "CAMIÓN NEAR luces", "veo NEAR frena"]
COUNTS = [3, 0, 0, 1, 0]

WORDS = st.sampled_from(["a", "b", "ñ", "de"])
TERMS = st.lists(WORDS, min_size=1, max_size=2)


def brute_force(sentences, terms, window):
    def places(words, term):
        return [
            (i, i + len(term) - 1) for i in range(len(words)) if words[i : i + len(term)] == term
        ]

    def matches(words, place, rest):
        def apart(a, b):
            return sum(word != "," for word in words[a[1] + 1 : b[0] + 1]) if a[1] < b[0] else 99

        near = (
            (
                other
                for other in places(words, rest[0])
                if min(apart(place, other), apart(other, place)) <= window
            )
            if rest
            else ()
        )
        return not rest or any(matches(words, other, rest[1:]) for other in near)

    return sum(
        matches(words, place, terms[1:]) for words in sentences for place in places(words, terms[0])
    )


@settings(max_examples=25, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(
    st.lists(
        st.lists(WORDS | st.just(","), max_size=25).map(lambda words: ["a", *words]),
        min_size=1,
        max_size=40,
    ),
    st.lists(
        st.lists(TERMS, min_size=1, max_size=3)
        | st.lists(WORDS, min_size=1, max_size=6).map(lambda t: [t]),
        min_size=5,
        max_size=20,
    ),
    st.integers(1, 5),
    st.sampled_from([1, 200, 100_000]),
)
def test_counts_equal_brute_force(run, index, write, sentences, queries, window, shard_words):
    corpus = write("c.txt", "\n".join(map(" ".join, sentences)))
    folder = index(corpus, "--phrases-only", "--lines", "--replace", "--shard-words", shard_words)
    phrases = [" NEAR ".join(map(" ".join, terms)) for terms in queries]
    records = run(
        "count", *phrases, "-l", "es", "-e", folder, "--window", window, "-f", "jsonl"
    ).records
    assert [record["count"] for record in records] == [
        brute_force(sentences, terms, window) for terms in queries
    ]


def test_examples(run, index, write):
    folder = index(write("c.txt", TEXT), "--phrases-only")
    [record] = run(
        "count",
        "-i",
        write("p.txt", "\nel camión\n"),
        "-l",
        "es",
        "-e",
        folder,
        "--examples",
        2,
        "-f",
        "jsonl",
    ).records
    assert record == {
        "phrase": "el camión",
        "count": 3,
        "examples": [LINES[0], "Veo el camión, con luces."],
    }


def json_lines(lines=LINES):
    return "".join(json.dumps({"id": n, "text": line}) + "\n" for n, line in enumerate(lines))


def parquet():
    pyarrow.parquet.write_table(
        pyarrow.table({"id": [1, 2], "text": LINES}), stream := io.BytesIO()
    )
    return stream.getvalue()


def zstd():
    with xopen(raw := io.BytesIO(), "wb", format="zst", threads=0) as stream:
        stream.write(json_lines().encode())
    return raw.getvalue()


def wet():
    records = [
        ("warcinfo", b"el cami\xc3\xb3n"),
        *(("conversion", line.encode()) for line in LINES),
    ]
    header = (
        "WARC/1.0\r\nWARC-Type: {}\r\nWARC-Target-URI: http://example.org/\r\nContent-Length: "
        "{}\r\n\r\n"
    )
    return b"".join(
        gzip.compress(header.format(kind, len(body)).encode() + body + b"\r\n\r\n")
        for kind, body in records
    )


LEIPZIG = "".join(f"{n}\t{line}\n" for n, line in enumerate(LINES, 1))


def leipzig_archive():
    with tarfile.open(fileobj=(stream := io.BytesIO()), mode="w:gz") as archive:
        for name, text in (
            ("spa/spa-words.txt", "1\tel camión\n"),
            ("spa/spa-sentences.txt", LEIPZIG),
        ):
            member = tarfile.TarInfo(name)
            member.size = len(text.encode())
            archive.addfile(member, io.BytesIO(text.encode()))
    return stream.getvalue()


FORMATS = {
    "c.txt.gz": lambda: gzip.compress(TEXT.encode()),
    "c.txt.xz": lambda: lzma.compress(TEXT.encode()),
    "c.jsonl.bz2": lambda: bz2.compress(json_lines([TEXT]).encode()),
    "c.jsonl.zst": zstd,
    "c.parquet": parquet,
    "c.warc.wet.gz": wet,
    "spa-sentences.txt": lambda: LEIPZIG,
    "spa.tar.gz": leipzig_archive,
    "c.conllu": lambda: conllu("El camión sale", "Veo el camión , con luces", "El camión frena"),
}


@pytest.mark.parametrize("name", FORMATS)
def test_formats(index, counts, write, name):
    file = write(f"corpus/deep/{name}", FORMATS[name]())
    assert counts(index(file.parent.parent, "--phrases-only"), *PHRASES, "1") == [*COUNTS, 0]


@pytest.mark.parametrize("saving", SAVINGS)
@pytest.mark.parametrize(("name", "text"), [("c.txt", TEXT), ("c.jsonl", json_lines())])
def test_corpora_as_they_are_saved(index, counts, write, name, text, saving):
    assert counts(index(write(name, SAVINGS[saving](text)), "--phrases-only"), *PHRASES) == COUNTS


def test_wrapped(index, counts, write):
    corpus = write("c.txt", "Veo el\r\ncamión\r\n\r\nrojo.")
    assert counts(index(corpus, "--phrases-only", "--lines"), "el camión") == [0]
    assert counts(
        index(corpus, "--phrases-only", "--wrapped", name="b"), "el camión", "camión rojo"
    ) == [
        1,
        0,
    ]


def test_dedupe_holds_across_additions(index, counts, write):
    index(write("a.txt", TEXT * 3), "--phrases-only", "--dedupe")
    folder = index(write("b.txt", TEXT + "Otro camión.\n"), "--phrases-only", "--dedupe", "--add")
    assert counts(folder, "camión") == [4]


def test_dedupe_takes_a_sentence_of_conllu_for_a_line(run, counts, write, tmp_path):
    sentences = ["El camión sale", "El camión frena", "El camión sale"]
    content = "".join(f"# sent_id = {n}\n{conllu(s)}" for n, s in enumerate(sentences))
    options = ("-l", "es", "-o", tmp_path / "i", "--phrases-only", "--dedupe", "--workers", 1)
    assert "skipped: 1" in run("index", write("c.conllu", content + "1 Veo\n"), *options).err
    assert counts(tmp_path / "i", "camión", "camión sale") == [2, 1]


@pytest.mark.parametrize("layout", [(), ("--wrapped",)])
def test_dedupe_keeps_wrapped_paragraphs_whole(index, counts, write, layout):
    paragraphs = [f"Veo desde aquí {thing} con un\ntelescopio.\n\n" for thing in ("Marte", "Venus")]
    folder = index(write("c.txt", "".join(paragraphs * 2)), "--phrases-only", "--dedupe", *layout)
    assert counts(folder, "con un telescopio") == [2]


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("c.txt", "Un café.".encode("cp1252"), "--encoding"),
        ("c.json", '[{"text": "Veo."}]', "JSON array"),
        ("c.jsonl", '{"body": "Veo."}', "--text-field"),
        ("c.conllu", "1 Veo ver", "not CoNLL-U"),
    ],
)
def test_a_corpus_of_bad_documents_names_the_cause(run, write, tmp_path, name, content, message):
    command = ("index", write(name, content), "-l", "es", "-o", tmp_path / "i", "--workers", 1)
    assert message in run(*command).refusal()


def test_a_shard_of_bad_documents_is_harmless(index, counts, write):
    corpus = write("c.jsonl", "{\n" * 40 + json_lines())
    assert counts(index(corpus, "--shard-words", 1), *PHRASES) == COUNTS


def test_standard_input_and_the_reading_options(run, counts, tmp_path):
    sheet = "n;Cuerpo\n" + "".join(f"{n};{line}\n" for n, line in enumerate(LINES))
    options = ("--text-field", "cuerpo", "--encoding", "cp1252", "--phrases-only", "--workers", 1)
    run("index", "-", "-l", "es", "-o", tmp_path / "i", *options, stdin=sheet.encode("cp1252"))
    assert counts(tmp_path / "i", *PHRASES) == COUNTS


def test_counts_only_keeps_no_text(run, index, counts, write):
    folder = index(write("c.txt", TEXT), "--counts-only")
    assert counts(folder, "camión", "el camión", "sale del puerto", "sale de puerto") == [
        3,
        3,
        1,
        0,
    ]
    assert not any(b"sale del" in file.read_bytes() for file in folder.rglob("*") if file.is_file())
    assert "cannot count" in run("count", "el camión sale", "-l", "es", "-e", folder).refusal()
    assert (
        ppattach.load("es", method="mono2", evidence=folder)("Sale del puerto.")[0].head.text
        == "Sale"
    )


def test_bad_documents_are_reported_and_counted(run, counts, write, tmp_path):
    bad = b'{"text": \n{"id": 1}\n{"text": "\xf1"}\n' + b'{"text": null}\n'
    result = run(
        "index",
        write("c.jsonl", json_lines().encode() + bad),
        "-l",
        "es",
        "-o",
        tmp_path / "i",
        "--workers",
        1,
    )
    assert all(f"c.jsonl, line {number}: " in result.err for number in (3, 4, 5, 6))
    assert "skipped: 4" in result.err
    assert counts(tmp_path / "i", *PHRASES) == COUNTS


@pytest.mark.parametrize(
    ("content", "message"),
    [(b"\n\n", "the corpus is empty"), (TEXT.encode("latin-1"), "not UTF-8")],
)
def test_a_refused_corpus_harms_nothing(run, index, counts, write, content, message):
    folder = index(write("c.txt", TEXT), "--phrases-only")
    assert (
        message
        in run(
            "index",
            write("bad.txt", content),
            "--replace",
            "-l",
            "es",
            "-o",
            folder,
            "--workers",
            1,
        ).refusal()
    )
    assert counts(folder, *PHRASES) == COUNTS


def test_a_folder_that_is_not_ours_is_left_alone(run, write):
    notes = write("mine/index.json", "{}")
    assert (
        "is not an index"
        in run("index", write("c.txt", TEXT), "-l", "es", "-o", notes.parent).refusal()
    )
    assert list(notes.parent.iterdir()) == [notes]


def test_unusable_indexes(run, index, counts, write):
    folder = index(corpus := write("c.txt", TEXT), "--phrases-only")
    count, manifest = ("count", "a", "-e", folder, "-l"), (folder / "index.json").read_text()
    assert "for language 'es'" in run(*count, "en").refusal()
    assert "--phrases-only" in run("attach", "-l", "es", "-m", "mono1", "-e", folder).refusal()
    (folder / "index.json").write_text(manifest.replace('"format": 2', '"format": 3'))
    assert "upgrade" in run(*count, "es").refusal()
    (folder / "index.json").write_text(manifest)
    next(folder.rglob("tokens.npy")).write_bytes(b"short")
    assert "truncated" in run(*count, "es").refusal()
    assert counts(index(corpus, "--phrases-only"), *PHRASES) == COUNTS


def test_an_index_cannot_hold_a_pickle(run, index, write):
    folder = index(write("c.txt", TEXT), "--phrases-only")
    file, manifest = (
        next(folder.rglob("tokens.npy")),
        json.loads((folder / "index.json").read_text()),
    )
    numpy.save(file, numpy.array([print], object))
    del manifest["checksum"], manifest["files"][f"parts/{file.parent.name}/checksums.json"]
    (file.parent / "checksums.json").unlink()
    manifest["files"][file.relative_to(folder).as_posix()] = file.stat().st_size
    (folder / "index.json").write_text(json.dumps(manifest))
    assert "damaged" in run("count", "a", "-e", folder, "-l", "es").refusal()


def test_an_index_of_format_1_still_opens(run, index, counts, write, tmp_path):
    folder = shutil.copytree(
        Path(__file__).parent / "fixtures" / "index-format-1", tmp_path / "index"
    )
    assert counts(folder, *PHRASES) == COUNTS
    assert LINES[0] in run("count", "del puerto", "-l", "es", "-e", folder, "--examples", 1).out
    [found] = ppattach.load("es", method="mono2", evidence=folder)("Sale del puerto.")
    assert [count.count for count in found.candidates[0].evidence] == [1, 1]
    assert counts(index(write("more.txt", "El camión para."), "--add"), "el camión") == [4]


def test_an_index_of_format_2_still_opens(counts):
    folder = Path(__file__).parent / "fixtures" / "index-format-2"
    assert counts(folder, *PHRASES) == COUNTS
    table = Index(folder, load_profile("es")).relations().table
    assert "V de" in table.links
    assert table.counts.sum() > 0
