"""ppattach evaluate"""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, Any, Literal

from typer import Argument, Context, Option

from ppattach.cli import options
from ppattach.cli.output import write
from ppattach.cli.rule_report import report_rules
from ppattach.evaluation.trial import Trial
from ppattach.methods.verdict import Settings
from ppattach.render.escaping import printable
from ppattach.resolver import load
from ppattach.version import VERSION

_MARKERS_SHOWN = 12


def evaluate(
    context: Context,
    gold: Annotated[list[Path], Argument(help="UD treebanks (.conllu), or lists of quadruples.")],
    language: options.Language,
    model: options.Model = "fast",
    methods: Annotated[
        list[str] | None,
        Option("--method", "-m", metavar="METHOD", help=options.METHODS_HELP + " Repeatable."),
    ] = None,
    evidence: options.Evidence = None,
    dictionary: options.Dictionary = None,
    english_evidence: options.EnglishEvidence = None,
    rules: options.Rules = None,
    min_confidence: options.MinConfidence = 0.0,
    threshold: options.Threshold = Settings.threshold,
    require_both: options.RequireBoth = Settings.require_both,
    lemmas: options.Lemmas = Settings.lemmas,
    window: options.Window = Settings.window,
    gold_tags: Annotated[
        bool, Option("--gold-tags", help="Start from the treebank's words and tags.")
    ] = False,
    classic: Annotated[
        bool, Option("--classic", help="Score only verb, object, preposition and noun.")
    ] = False,
    errors: Annotated[bool, Option("--errors", help="List the errors too.")] = False,
    style: Annotated[
        Literal["pretty", "json"], Option("--format", "-f", help="The output.")
    ] = "pretty",
) -> None:
    """Score methods against gold attachments, from raw text."""

    first, *others = methods or ["combined"]
    settings = options.load_arguments(context)
    resolver = load(method=first, **settings)
    resolvers = [resolver, *map(resolver.using, others)]
    trial = Trial(resolvers)
    for path in gold:
        trial.add(path, gold_tags=gold_tags, classic=classic)
    settings["evidence"] = [source.name for source in resolver.evidence.named_phrases]
    start = {"gold_tags": gold_tags or not resolver.parser.reads_raw_text, "classic": classic}
    signature = {"version": VERSION, "gold": gold, **start, **settings}
    report = {"signature": signature, "methods": trial.scores()} | (
        {"errors": list(trial.errors())} if errors else {}
    )
    if style == "json":
        write(json.dumps(report, default=str, indent=1) + "\n")
    else:
        write("".join(printable(line) + "\n" for line in _lines(report)))
    for scored in resolvers:
        report_rules(scored)


def _lines(report: dict[str, Any]) -> Iterator[str]:
    methods = report["methods"]
    first, width = next(iter(methods)), max(10, *map(len, methods)) + 2
    for part in ("all", "hard"):
        yield f"{part} cases: {methods[first][part]['cases']:,}"
        yield f"  {'':{width}}coverage  precision  accuracy (95%)     " + (
            f"against {first}" if len(methods) > 1 else ""
        )
        for method, scores in methods.items():
            figures = scores[part]
            gain = _with_interval(figures, "gain", "+") if "gain" in figures else ""
            rates = f"{figures['coverage']:8.1f}{figures['precision']:11.1f}"
            accuracy = _with_interval(figures, "accuracy")
            yield f"  {method:{width}}{rates}  {accuracy:19}{gain}".rstrip()
        yield ""
    yield f"  {'':{width}}whole facts  false phrases"
    for method, scores in methods.items():
        false = "{percent:.1f} ({count:,})".format_map(scores["false_phrases"])
        yield f"  {method:{width}}{scores['all']['whole_facts']:11.1f}{false:>15}"
    yield ""
    yield f"{'accuracy by marker':20}{'cases':>7}" + "".join(
        f"{method:>{width}}" for method in methods
    )
    for marker, figures in list(methods[first]["by_marker"].items())[:_MARKERS_SHOWN]:
        cells = (
            f"{scores['by_marker'][marker]['accuracy']:{width}.1f}" for scores in methods.values()
        )
        yield f"  {marker:18}{figures['cases']:7,}" + "".join(cells)
    for error in report.get("errors", []):
        text, start = error["text"], error["start"]
        yield ""
        yield (
            f"{error['method']}, sentence {error['sentence']}: gold {error['gold']}, answer "
            f"{error['answer'] or '(none)'}"
        )
        yield f"  {text[:start]}>>{text[start:]}"


def _with_interval(figures: dict[str, Any], name: str, sign: str = "") -> str:
    low, high = figures["intervals"][name]
    return f"{figures[name]:{sign}.1f} ({low:{sign}.1f}, {high:{sign}.1f})"
