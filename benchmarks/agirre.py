"""Table 1 of Agirre et al. beside ours, and the same ideas on Portuguese, which has no pack."""

from pathlib import Path

import ppattach
from benchmarks.common import print_table
from benchmarks.data import dictionary, treebank
from ppattach.evaluation.trial import Trial

PAPER = {  # precision, coverage and recall
    "mono1": "62 / 70 / 43.1",
    "mono2": "69 / 53 / 36.6",
    "cross": "58 / 77 / 44.6",
    "mono2+mono1": "67 / 70 / 46.9",
    "mono2+mono1+cross": "66 / 91 / 60",
    "nearest": "",
    "combined": "",
}
PORTUGUESE = Path(__file__).parent.parent / "examples" / "portuguese" / "profile.toml"


def scores(resolver: ppattach.Resolver, methods: list[str], name: str) -> dict:
    trial = Trial([resolver.using(method) for method in methods])
    trial.add(treebank(name))
    return trial.scores()


def figures(found: dict) -> str:
    return " / ".join(f"{found[name]:.1f}" for name in ("precision", "coverage", "accuracy"))


def main() -> None:
    found = scores(ppattach.load("eu"), list(PAPER), "eu_bdt-report")
    print_table(
        ["precision / coverage / recall", "ppattach", "the paper"],
        [[m, figures(found[m]["hard"]), PAPER[m]] for m in PAPER],
    )
    methods = ["nearest", "cross", "cross+nearest", "structure", "combined"]
    found = scores(ppattach.load(PORTUGUESE, dictionary=dictionary("pt")), methods, "pt_bosque-all")
    print_table(
        ["precision / coverage / accuracy", "all", "hard"],
        [[m, figures(found[m]["all"]), figures(found[m]["hard"])] for m in methods],
    )


if __name__ == "__main__":
    main()
