"""Table 1 of Agirre et al. beside ours, and the same ideas on Portuguese, without its pack."""

from pathlib import Path

import ppattach
from benchmarks.common import print_table
from benchmarks.data import dictionary, treebank
from benchmarks.gold import from_treebank
from ppattach.evaluation.metrics import summary
from ppattach.evaluation.trial import Trial

CHAIN = "mono2+mono1+cross"
PAPER = {  # precision, coverage and recall
    "mono1": "62 / 70 / 43.1",
    "mono2": "69 / 53 / 36.6",
    "cross": "58 / 77 / 44.6",
    "mono2+mono1": "67 / 70 / 46.9",
    CHAIN: "66 / 91 / 60",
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


def by_case(resolver: ppattach.Resolver) -> list[list[object]]:
    """The hard cases in the absolutive, which nearly every verb takes, and the rest."""
    gold, rows = from_treebank("eu"), []
    for method in ("mono1", CHAIN):
        found = zip(gold.cases, gold.outcomes(resolver.using(method)), strict=True)
        hard = [(case, outcome) for case, outcome in found if case.hard]
        for name, is_absolutive in (("absolutive", True), ("other cases", False)):
            kept = [pair for pair in hard if (pair[0].marker == "abs") == is_absolutive]
            scored = summary([outcome for _, outcome in kept], [c.sentence for c, _ in kept], None)
            rows.append([f"{method}, {name}", len(kept), figures(scored)])
    return rows


def main() -> None:
    basque = ppattach.load("eu")
    found = scores(basque, list(PAPER), "eu_bdt-report")
    print_table(
        ["precision / coverage / recall", "ppattach", "the paper"],
        [[m, figures(found[m]["hard"]), PAPER[m]] for m in PAPER],
    )
    print_table(["method and phrases", "cases", "precision / coverage / recall"], by_case(basque))
    methods = ["nearest", "cross", "cross+nearest", "structure", "combined"]
    found = scores(ppattach.load(PORTUGUESE, dictionary=dictionary("pt")), methods, "pt_bosque-all")
    print_table(
        ["precision / coverage / accuracy", "all", "hard"],
        [[m, figures(found[m]["all"]), figures(found[m]["hard"])] for m in methods],
    )


if __name__ == "__main__":
    main()
