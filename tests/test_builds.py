"""Builds with several workers, on a cluster, and stopped part of the way."""

import json
import os
import random
import resource
import signal
import subprocess
import time
from functools import partial

import psutil
import pytest
from distributed import LocalCluster
from filelock import FileLock
from samples import COMMAND, SPANISH

from ppattach.evidence.parts import seal

PHRASES = ["de", "en la plaza", "camión NEAR velocidad", "zeta"]
SMALL = ("--shard-words", 4000)


@pytest.fixture
def corpus(write):
    rng = random.Random(0)
    return write("c.txt", "".join(f"{rng.choice(SPANISH)} Tiene {n} años.\n" for n in range(700)))


@pytest.fixture
def contents(counts):
    """Phrase counts, and the whole table of relations."""

    def contents(folder):
        totals = folder / "parts" / json.loads((folder / "index.json").read_text())["totals"]
        return counts(folder, *PHRASES), {
            f.name: f.read_bytes() for f in (totals / "relations").iterdir()
        }

    return contents


@pytest.fixture
def expected(index, contents, corpus):
    return contents(index(corpus, name="expected"))


def parts(folder):
    return {
        part.name: part.stat().st_mtime_ns
        for part in folder.glob("parts/*")
        if "draft" not in part.name
    }


def start(corpus, folder, workers, *flags, **options):
    command = [*COMMAND, "index", corpus, "-l", "es", "-o", folder, *SMALL, "--workers", workers]
    return subprocess.Popen(
        [*map(str, command), *flags], stderr=subprocess.PIPE, text=True, **options
    )


def wait_for_parts(process, folder):
    while len(parts(folder)) < 3:
        assert process.poll() is None
        time.sleep(0.005)


def test_shards_and_workers_change_no_count(index, contents, corpus, expected):
    folder = index(corpus, *SMALL, "--workers", 2)
    assert len(json.loads((folder / "index.json").read_text())["shards"]) > 2
    assert contents(folder) == expected


def test_a_cluster_gives_the_same_counts(index, contents, corpus, expected):
    with LocalCluster(
        n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address="127.0.0.1:0"
    ) as cluster:
        folder = index(corpus, *SMALL, "--scheduler", cluster.scheduler_address)
        assert cluster.scheduler.n_tasks > 3
    assert contents(folder) == expected


def test_a_killed_build_goes_on_where_it_stopped(run, index, contents, corpus, expected, tmp_path):
    folder = tmp_path / "index"
    with start(corpus, folder, 1) as process:
        wait_for_parts(process, folder)
        process.kill()
    assert "not a finished index" in run("count", "de", "-l", "es", "-e", folder).refusal()
    # A mark left in a finished piece shows in the end only if that piece is not made again.
    sound, damaged = (folder / "parts" / name for name in list(parts(folder))[:2])
    for piece in (sound, damaged):
        report = piece / "report.json"
        report.write_text(json.dumps(json.loads(report.read_text()) | {"skipped": 7}))
    (sound / "checksums.json").unlink()
    seal(sound)
    assert contents(index(corpus, *SMALL)) == expected
    assert json.loads((folder / "index.json").read_text())["skipped"] == 7


def test_a_killed_worker(index, contents, corpus, expected, tmp_path):
    with start(corpus, tmp_path / "index", 2) as process:
        wait_for_parts(process, tmp_path / "index")
        worker = next(
            c
            for c in psutil.Process(process.pid).children()
            if "spawn_main" in " ".join(c.cmdline())
        )
        os.kill(worker.pid, signal.SIGKILL)
        assert "run the command again" in process.stderr.read()
    assert contents(index(corpus, *SMALL)) == expected


def test_a_full_disk_harms_no_index(index, contents, corpus, expected, write):
    folder = index(write("old.txt", SPANISH[0]))
    before = contents(folder)
    with start(
        corpus,
        folder,
        1,
        "--replace",
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (15_000, 15_000)),
    ) as process:
        assert process.stderr.read().count("free space") == 1
    assert contents(folder) == before
    assert contents(index(corpus, *SMALL, "--replace")) == expected


def test_a_full_disk_under_dedupe(write, tmp_path):
    corpus = write("c.txt", "".join(f"Tiene {n} años.\n" for n in range(3000)))
    limit = partial(resource.setrlimit, resource.RLIMIT_FSIZE, (15_000, 15_000))
    flags = ("--dedupe", "--phrases-only")
    with start(corpus, tmp_path / "index", 1, *flags, preexec_fn=limit) as process:
        [message] = process.stderr.readlines()
    assert "lines.sqlite" in message
    assert "free space" in message


def test_changed_input_is_noticed_and_the_rest_is_kept(index, counts, corpus):
    before, times = parts(index(corpus, *SMALL, "--phrases-only")), corpus.stat()
    corpus.write_bytes(corpus.read_bytes().replace(b"699 a\xc3\xb1os", b"699 zeta "))
    os.utime(corpus, ns=(times.st_atime_ns, times.st_mtime_ns))
    folder = index(corpus, *SMALL, "--phrases-only", "--replace")
    assert counts(folder, "zeta") == [1]
    assert len(before.items() & parts(folder).items()) == len(before) - 2  # a shard, and the totals


@pytest.mark.parametrize("options", [(), ("--counts-only",)])
def test_add(run, index, counts, corpus, write, options):
    lines = corpus.read_text().splitlines(keepends=True)[:60]
    first, second = write("a.txt", "".join(lines[:25])), write("b.txt", "".join(lines[25:]))
    whole = index(first, second, *options, name="whole")
    index(first, *options)
    for _ in range(2):  # a file that is there already is not counted twice
        assert counts(index(second, "--add", *options), "de", "habló con los vecinos") == counts(
            whole, "de", "habló con los vecinos"
        )
    assert (
        "same options"
        in run("index", corpus, "-l", "es", "-o", whole, "--add", "--phrases-only").refusal()
    )


def test_a_second_build_is_refused(run, index, corpus):
    folder = index(corpus, "--phrases-only")
    with FileLock(folder / "build.lock"):
        assert "another build" in run("index", corpus, "-l", "es", "-o", folder).refusal()
