"""Our counterparts of Calvo & Gelbukh's Tables 1 and 2 and of their final figures.

volk.py FOLDER keeps its indexes there, and draws docs/corpus-size.png.
"""

import sys
from collections.abc import Callable, Sequence
from functools import cache
from itertools import islice
from pathlib import Path

import matplotlib.pyplot as plot

import ppattach
from benchmarks.common import print_table
from benchmarks.data import corpora, data_folder, treebank
from ppattach.evaluation.trial import Trial
from ppattach.evidence.index import Index
from ppattach.evidence.phrases.query import Query
from ppattach.indexing.build import build_index
from ppattach.indexing.options import Options
from ppattach.io.files import read_lines
from ppattach.packs.manifest import read_manifest
from ppattach.packs.profile import load_profile
from ppattach.text.blocks import Layout

ROWS = [
    *((f"volk2000, threshold {t}", "volk2000", {"threshold": t}) for t in (0.1, 0.3, 0.5)),
    ("volk2001, both required", "volk2001", {"require_both": True, "lemmas": False}),
    ("volk2001, threshold 0.001", "volk2001", {"threshold": 0.001, "lemmas": False}),
    ("the same, with lemmas", "volk2001", {"threshold": 0.001}),
    ("threshold 0, with lemmas", "volk2001", {}),
    ("the same, then `noun`", "volk2001+noun", {}),
    ("calvo-gelbukh", "calvo-gelbukh", {}),
]
SLICES = (1, 4, 16, 64)  # one line in this many


def index(code: str, step: int, folder: Path) -> tuple[Path, int]:
    text, target = folder / f"{code}-{step}.txt", folder / f"{code}-{step}"
    if not (target / "index.json").exists():
        with text.open("w", encoding="utf-8") as stream:
            for corpus in corpora(code):
                stream.writelines(islice(read_lines(corpus), 0, None, step))
        build_index(
            [text], code, target, Options(layout=Layout.LINES, replace=True, phrases_only=True)
        )
    return target, read_manifest(target, "index", code)["words"]


@cache
def remembering(code: str, folder: Path) -> Callable[[Sequence[Query]], list[int]]:
    """The rows of the tables ask the same queries, so each is counted once."""
    source, known = Index(folder, load_profile(code)).phrases(), {}

    def counts(queries: Sequence[Query]) -> list[int]:
        new = [query for query in queries if query not in known]
        known.update(zip(new, source.counts(new), strict=True))
        return [known[query] for query in queries]

    return counts


def scores(code: str, evidence: Path, method: str, settings: dict) -> dict:
    """English: the quadruples of rrr-test. Spanish: the same setting, cut from three treebanks."""
    resolver = ppattach.load(code, method=method, evidence=evidence, **settings)
    resolver.evidence.named_phrases[0].counts = remembering(code, evidence)
    trial = Trial([resolver])
    spanish = map(treebank, ("es_gsd-test", "es_gsd-dev", "es_ancora-dev"))
    for path in spanish if code == "es" else [data_folder() / "benchmarks" / "rrr-test.txt"]:
        trial.add(path, classic=True)
    return trial.scores()[method]


def draw(curves: dict[str, list[tuple[int, dict]]]) -> None:
    figure, panels = plot.subplots(1, 2, figsize=(9, 3.4), sharey=True, layout="constrained")
    for panel, (code, curve) in zip(panels, curves.items(), strict=True):
        for measure, colour in (("coverage", "C0"), ("precision", "C1")):
            for part, label, style in (("all", "", "o-"), ("hard", ", without of/de", "o--")):
                values = [found[part][measure] for _, found in curve]
                panel.semilogx(
                    [words for words, _ in curve],
                    values,
                    style,
                    color=colour,
                    label=measure + label,
                )
        panel.set(title=f"calvo-gelbukh, {code}", xlabel="words in the index", ylim=(0, 100))
    panels[0].set_ylabel("%")
    figure.legend(*panels[0].get_legend_handles_labels(), loc="outside right center", frameon=False)
    figure.savefig(Path(__file__).parent.parent / "docs" / "corpus-size.png", dpi=100)


def main(folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    indexes = {code: [index(code, step, folder) for step in SLICES] for code in ("es", "en")}
    rows = []
    for name, method, settings in ROWS:
        found = [scores(code, built[0][0], method, settings) for code, built in indexes.items()]
        figures = [by_part[part] for by_part in found for part in ("all", "hard")]
        rows.append([name, *(f"{f['coverage']:.1f} / {f['precision']:.1f}" for f in figures)])
    rows.append(["cases", *(f["cases"] for f in figures)])
    print_table(["coverage / precision", "es", "es without de", "en", "en without of"], rows)
    draw(
        {
            code: [(words, scores(code, path, "calvo-gelbukh", {})) for path, words in built]
            for code, built in indexes.items()
        }
    )


if __name__ == "__main__":
    main(Path(sys.argv[1]))
