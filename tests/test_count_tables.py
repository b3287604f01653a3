"""Count tables and n-gram files: reading them, importing them, and their compiled copies."""

import gzip
import os
import shutil
import signal
import subprocess
import sys

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from samples import COMMAND, TABLE_SAVINGS

from ppattach.evidence import caching
from ppattach.evidence.phrases.count_files import CountFile, import_counts

BIG = "".join(f"ver con gato{n}\t{n + 40}\n" for n in range(5000))
NGRAMS = '" "\t900\n" casa "\t800\ncasa\t1000\n"\t7\n""\t6\n# 1\t5\nMAR NEAR SOL\t40\n'


@pytest.mark.parametrize("saving", TABLE_SAVINGS)
def test_tables_as_they_are_saved(counts, write, saving):
    table = write(
        "t.csv", TABLE_SAVINGS[saving]("phrase\tcount\ncamión\t12\nver con él\t3\nCamión\t1\n")
    )
    assert counts(table, "CAMIÓN", "ver con él", "otro") == [13, 3, 0]


@pytest.mark.parametrize("row", ["gato\tmany", "gato\t-1", "gato\t1.5", "gato", "\t3"])
def test_a_malformed_row_is_named(run, write, row):
    assert (
        "t.tsv, line 2"
        in run("count", "a", "-l", "es", "-e", write("t.tsv", f"ver\t1\n{row}\n")).refusal()
    )


def test_importing_ngrams(run, counts, write, tmp_path):
    books = write(
        "books",
        "ver con\t1950,4,3\t1952,7,7\nVer con\t1990,1,1\nver_VERB con\t1950,4,3\n_NOUN_ "
        "con\t1950,9,9\n",
    )
    web = write("2gm-0000", '" ver\t50\n<S> ver\t90\nver con\t100\nraro\t1\n')
    assert run("import", books, web, "-o", tmp_path / "all.tsv", "--min-count", 2).err.endswith(
        "2 phrases\n"
    )
    assert counts(tmp_path / "all.tsv", "ver con", '" ver', "raro") == [112, 50, 0]
    assert "exists" in run("import", books, "-o", web).refusal()
    assert ".tsv name" in run("import", books, "-o", tmp_path / "all.tsv.gz").refusal()


@pytest.mark.parametrize(
    "content",
    [
        "#sol,5\nver,3\n",
        "# made in May, 2024\n#by hand, mostly\n#phrase,count\n#sol,5\nver,3\n",
        "Source,Corpus\nphrase,count\n#sol,5\nver,3\n",
        "sep=;\n#sol;5\nver;3\n",
        "Frecuencia|Palabra\n5|#sol\n3.0|ver\n",
        ",phrase,count,comment\n0,#sol,5,new\n1,ver,3\n",
        "phrase,freq per million,count\n#sol,0.5,5\nver,0.3,3\n",
        "count\t9\n#sol\t5\nword\t1\nver\t3\n",
    ],
)
def test_comments_headers_and_rows_are_told_apart(counts, write, content):
    assert counts(write("t.csv", content), "#sol", "ver") == [5, 3]


@pytest.mark.parametrize(
    "row", ['a,"1,234"', "a;1 234", "a\t1'234", "a\t1,234.00", "a;1234,0", "a,1.234E+03"]
)
def test_whole_numbers_as_spreadsheets_show_them(counts, write, row):
    assert counts(write("t.csv", f"{row}\n"), "a") == [1234]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("phrase,count\na,12.345\n", "line 2: '12.345' may have decimals"),
        ("a;12,345\n", "line 1: '12,345' may have decimals"),
        ("a\t1.25e+01\n", "line 1: '1.25e+01' is not a whole number"),
        ("a\t0.411\n", "line 1: '0.411' is not a whole number"),
        ("phrase,count\na,1,234\n", "line 2: the header has 2 cells and this row 3"),
        ("this,that\na,1\n", "name the columns phrase, count"),
        ('a,1\n"b,2\n', 'line 2: a misplaced or unclosed "'),
        ("a 1\nb 2\n", "line 1: only one column"),
        (f"a,{'9' * 18}\n" * 10, "line 10: the counts are too large"),
    ],
)
def test_what_is_not_understood_is_refused(run, write, content, message):
    assert message in run("count", "a", "-l", "es", "-e", write("t.csv", content)).refusal()


@pytest.mark.parametrize(
    ("content", "note"),
    [
        ("ver 3\na,1\n", "line 1: taken for a title"),
        ("ver,3\nphrase,count\na,1\n", "line 1: taken for a title"),
        ("expression,count\na,1\n", "line 1: the column 'expression' is read as the phrase"),
        ("phrase,count,year\na,1,1999\n", "line 1: the column 'year' is not used"),
        ("a\t1\na_X\t2\n", "placeholders left out: 1"),
    ],
)
def test_nothing_is_left_out_in_silence(run, write, content, note):
    result = run("count", "a", "-l", "es", "-e", write("t.csv", content))
    assert (result.out.split(), note in result.err) == (["1", "a"], True)


def test_ngram_files_have_no_quoting_and_no_operators(run, counts, write, tmp_path):
    source, table = write("3gm-0000", NGRAMS), tmp_path / "all.tsv"
    assert "line 7: NEAR is read as a word" in run("import", source, "-o", table).err
    run("import", table, "-o", tmp_path / "again.tsv")
    for path in (source, table, tmp_path / "again.tsv"):
        phrases = ['" "', '" casa "', "casa", '"', '""', "# 1", "mar near sol"]
        assert counts(path, *phrases) == [900, 800, 1000, 7, 6, 5, 40]
        assert "cannot count" in run("count", "mar NEAR sol", "-l", "es", "-e", path).err


def test_googles_rows_are_known_by_their_years(counts, write):
    books = write("3-0", '"sol"\t1950,4,3\nel NEAR sol\t1950,2,1\n\xa0\t1950,1,1\n,\t1950,9,1\n')
    assert counts(books, '"sol"', "sol", "el near sol", ",") == [4, 0, 2, 9]


def test_a_table_may_have_near_counts(run, counts, write, tmp_path):
    assert counts(write("t.tsv", "Ver NEAR con\t5\n1 NEAR 2\t3\n"), "ver NEAR con", "1 NEAR 2") == [
        5,
        3,
    ]
    run("import", write("h.tsv", "phrase\tcount\nVER NEAR CON\t5\n"), "-o", tmp_path / "all.tsv")
    assert counts(tmp_path / "all.tsv", "ver NEAR con") == [5]


def test_a_table_that_the_first_release_imported(counts, write):
    table = write("t.tsv", '""" ver"\t50\n""""\t9\n#\t8\n\'= 3\t7\nver "\t5\n')
    assert counts(table, '" ver', '"', "#", "= 3", 'ver "', "ver") == [50, 9, 8, 7, 5, 0]


WORDS = st.sampled_from(['"', '""', "#", "#a", ",", ";", "|", "=", "-", "'", "count", "word", "5"])
PHRASES = st.lists(WORDS, min_size=1, max_size=3).map(" ".join)


@settings(max_examples=200, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.dictionaries(PHRASES, st.integers(1, 10**12), min_size=1, max_size=5))
def test_importing_loses_and_changes_no_row(write, tmp_path, rows):
    source = write("3-0", "".join(f"{phrase}\t1950,{n},1\n" for phrase, n in rows.items()))
    import_counts([source], tmp_path / "all.tsv", 1)
    assert dict(CountFile(tmp_path / "all.tsv")) == rows


@pytest.mark.skipif(sys.platform == "win32", reason="needs a limit on the size of files")
@pytest.mark.parametrize("rows", [20_000, 200_000], ids=["the table", "the totals"])
def test_a_full_disk_under_import(write, tmp_path, rows):
    def limit():
        import resource

        signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
        resource.setrlimit(resource.RLIMIT_FSIZE, (100_000, 100_000))

    source = write("in/ngrams", "".join(f"ver con el gato {n}\t50\n" for n in range(rows)))
    command = [*COMMAND, "import", source, "-o", source.with_name("all.tsv")]
    result = subprocess.run(command, preexec_fn=limit, capture_output=True, text=True, check=False)
    assert (result.returncode, result.stderr.count("\n"), "space" in result.stderr) == (2, 1, True)
    assert list(source.parent.iterdir()) == [source]


def test_wildcards_expand_in_paths_and_nowhere_else(run, counts, write, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write("[a]-1.gz", gzip.compress(b"*.gz\t1\n"))
    write("[a]-2.gz", gzip.compress(b"*.gz\t2\n"))
    assert run("import", "[a]-?.gz", "-o", "all.tsv").status == 0
    assert dict(CountFile(tmp_path / "all.tsv")) == {"*.gz": 3}
    assert "*.xz: no such file" in run("import", "*.xz", "-o", "none.tsv").refusal()
    [record] = run("attach", "-l", "es", "-t", "Vivo en *.gz", "-f", "jsonl").records[:1]
    assert record["text"].startswith("Vivo en *")


def copies(cache_folder):
    return sorted((cache_folder / "tables").iterdir())


def test_another_process_uses_the_compiled_copy(run, write, cache_folder):
    command = ["count", "ver con gato7", "otro", "-l", "es", "-e", write("t.tsv", "Mine\n" + BIG)]
    first = run(*command)
    [copy] = copies(cache_folder)
    made = copy.stat().st_ino
    later = subprocess.run([*COMMAND, *command], capture_output=True, text=True, check=True)
    assert (later.stdout, later.stderr) == (first.out, first.err)
    assert (first.out.split()[0], "title" in first.err, copy.stat().st_ino) == ("47", True, made)


def test_an_edit_that_keeps_size_and_time_is_seen(counts, write, cache_folder):
    table = write("t.tsv", BIG)
    assert counts(table, "ver con gato7") == [47]
    before = table.stat()
    write("t.tsv", BIG.replace("gato7\t47", "gato7\t99"))
    os.utime(table, ns=(before.st_atime_ns, before.st_mtime_ns))
    assert (counts(table, "ver con gato7"), len(copies(cache_folder))) == ([99], 1)


def test_a_damaged_copy_is_made_again(counts, write, cache_folder):
    table = write("t.tsv", BIG)
    counts(table, "a")
    [copy] = copies(cache_folder)
    whole = copy.read_bytes()
    for damaged in (b"", whole[:-1], whole[:50_000] + bytes(4096) + whole[54_096:]):
        copy.write_bytes(damaged)
        assert (counts(table, "ver con gato7"), copy.read_bytes()) == ([47], whole)


def test_a_cache_that_cannot_be_written(run, write):
    write("cache", "a file in the folder's place")
    result = run("count", "ver con gato7", "-l", "es", "-e", write("t.tsv", BIG))
    assert (result.out.split()[0], "PPATTACH_CACHE" in result.err) == ("47", True)


@pytest.mark.parametrize(("limit", "value"), [("MAX_COPIES", 2), ("MAX_BYTES", 200_000)])
def test_the_copies_used_last_are_kept(counts, write, cache_folder, monkeypatch, limit, value):
    monkeypatch.setattr(caching, limit, value)
    counts(first := write("a.tsv", BIG), "a")
    [kept] = copies(cache_folder)
    counts(shutil.copy(first, first.with_name("b.tsv")), "a")
    for copy in copies(cache_folder):
        os.utime(copy, (1, 1) if copy == kept else (2, 2))
    counts(first, "a")
    counts(shutil.copy(first, first.with_name("c.tsv")), "a")
    assert (len(copies(cache_folder)), kept.exists()) == (2, True)
