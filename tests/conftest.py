import io
import json
import os
import sys
from functools import cache
from typing import NamedTuple

import pytest
from hypothesis import settings

os.environ["ORT_DISABLE_TELEMETRY"] = "1"

import ppattach
from ppattach.cli import main

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=40, database=None)
settings.load_profile("seeded")


class Result(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def records(self):
        assert self.status == 0, self.err
        return [json.loads(line) for line in self.out.split("\n") if line]

    def refusal(self):
        """The one line that a mistake gets."""
        assert self.status == 2, self
        assert self.err.count("\n") == 1, self.err
        return self.err


@pytest.fixture(autouse=True)
def cache_folder(tmp_path, monkeypatch):
    """No test reads or writes the user's own cache."""
    monkeypatch.setenv("PPATTACH_CACHE", str(tmp_path / "cache"))
    return tmp_path / "cache"


@pytest.fixture(scope="session")
def load():
    return cache(ppattach.load)


@pytest.fixture
def run(capsys, monkeypatch):
    """The command line, in this process."""

    def run(*arguments, stdin=b""):
        monkeypatch.setattr(sys, "argv", ["ppattach", *map(str, arguments)])
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(stdin)))
        with pytest.raises(SystemExit) as stop:
            main()
        return Result(stop.value.code or 0, *capsys.readouterr())

    return run


@pytest.fixture
def write(tmp_path):
    def write(name, content):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return write


@pytest.fixture
def index(run, tmp_path):
    """Builds an index and returns its folder."""

    def index(*arguments, language="es", name="index"):
        workers = [] if {"--workers", "--scheduler"} & set(arguments) else ["--workers", 1]
        result = run("index", *arguments, *workers, "-l", language, "-o", tmp_path / name)
        assert result.status == 0, result.err
        return tmp_path / name

    return index


@pytest.fixture
def counts(run):
    def counts(evidence, *phrases, language="es"):
        result = run("count", *phrases, "-l", language, "-e", evidence, "-f", "jsonl")
        return [record["count"] for record in result.records]

    return counts


@pytest.fixture(scope="session")
def home(tmp_path_factory):
    """The folder of the tiny recipes."""
    from tiny import write_home

    return write_home(tmp_path_factory.mktemp("train"))


@pytest.fixture(scope="session")
def large(home):
    """A tiny part of the large model, which knows the sentences of tiny.py."""
    from ppattach.train.run import run_recipe

    run_recipe(home / "large.toml", home / "large-pack", home, home / "work")
    return home / "large-pack"


@pytest.fixture(scope="session")
def fast(home, large):
    """A tiny fast pack, which has learnt from that part."""
    from ppattach.train.run import run_recipe

    run_recipe(home / "fast.toml", home / "fast-pack", home, home / "work")
    return home / "fast-pack"
