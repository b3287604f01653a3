"""Every interface, on short and long input, beside an earlier commit: speed.py [COMMIT]"""

import compileall
import io
import json
import os
import subprocess
import sys
import tarfile
from pathlib import Path
from tempfile import TemporaryDirectory

import ppattach
from benchmarks.common import ONE_THREAD, print_machine, print_table, write_sample

ROOT = Path(__file__).parent.parent
CORPORA = {"es": "news-leipzig", "en": "news-leipzig"}
WORDS, SHORT_TEXTS, REQUEST = 100_000, 1000, 45_000
RUNS = 2
JOBS = [  # the interface, its input, and how the table names that
    ("command jsonl", "file", "100,000 words"),
    ("command tsv", "file", "100,000 words"),
    ("command jsonl", "line", "one sentence"),
    ("call", "long", "100,000 words"),
    ("call", "short", "1,000 sentences, one at a time"),
    ("pipe", "short", "1,000 sentences"),
    ("choose", "choices", "1,000 choices, one at a time"),
    ("choose_all", "choices", "1,000 choices"),
    ("component", "long", "100,000 words"),
    ("component", "short", "1,000 sentences, one at a time"),
    ("server", "requests", "100,000 words in long requests"),
    ("server", "short", "1,000 sentences, one at a time"),
]


def inputs(code: str, folder: Path) -> dict[str, Path]:
    lines = write_sample(code, WORDS, folder / "sample", CORPORA[code]).read_text("utf-8")
    sentences = [line for line in lines.splitlines() if line]
    text = "\n\n".join(sentences)
    found = ppattach.load(code)("\n\n".join(sentences[: 3 * SHORT_TEXTS]))
    pairs = (a for a in found if len(a.candidates) > 1 and " " not in a.marker.lemma)
    lists = {
        "long": [text],
        "short": sentences[:SHORT_TEXTS],
        "requests": [text[start : start + REQUEST] for start in range(0, len(text), REQUEST)],
        "choices": [
            " ".join([*(c.head.lemma for c in a.candidates[:2]), a.marker.lemma, a.noun.lemma])
            for a in pairs
        ][:SHORT_TEXTS],
    }
    contents = {name: "\n".join(map(json.dumps, texts)) for name, texts in lists.items()}
    for name, content in (contents | {"file": text, "line": sentences[0]}).items():
        (folder / f"{code}-{name}.txt").write_text(content, encoding="utf-8")
    return {name: folder / f"{code}-{name}.txt" for name in (*lists, "file", "line")}


def seconds(source: Path, *job: object) -> float:
    script = [sys.executable, "-P", Path(__file__).with_name("interfaces.py"), *job]
    environment = os.environ | ONE_THREAD | {"PYTHONPATH": str(source)}
    return float(subprocess.check_output(list(map(str, script)), env=environment))


def main(commit: str = "84e79c4") -> None:
    print_machine()
    with TemporaryDirectory() as name:
        folder = Path(name)
        archive = subprocess.check_output(["git", "archive", commit, "src"], cwd=ROOT)
        tarfile.open(fileobj=io.BytesIO(archive)).extractall(folder, filter="data")  # noqa: SIM115
        for root in (ROOT, folder):  # as an installed wheel is
            compileall.compile_dir(root / "src", quiet=1)
        files, rows = {code: inputs(code, folder) for code in CORPORA}, []
        for interface, kind, described in JOBS:
            rows.append([interface, described])
            for code in CORPORA:
                job = (interface, code, files[code][kind])
                runs = [[seconds(r / "src", *job) for r in (ROOT, folder)] for _ in range(RUNS)]
                ours, theirs = map(min, zip(*runs, strict=True))
                rows[-1] += [f"{ours:.2f}", f"{theirs / ours:.2f}"]
    headings = (f"{code}: {what}" for code in CORPORA for what in ("seconds", "times as fast"))
    print_table(["interface", "input", *headings], rows)


if __name__ == "__main__":
    main(*sys.argv[1:])
