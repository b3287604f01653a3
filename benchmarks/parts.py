"""What each part of `combined` adds, with its weights fitted afresh on the tuning data."""

from functools import partial
from itertools import pairwise

from benchmarks.common import print_table
from benchmarks.gold import TESTS, from_contrasts, from_treebank, gain
from ppattach.methods.catalogue import Catalogue
from ppattach.methods.combined import combined
from ppattach.methods.signals import COUNTS, ENGLISH, SIMILAR
from ppattach.methods.verdict import Settings
from ppattach.resolver import Resolver
from training.weights import Sample, fit, text_sample

STEPS = {
    "structure": (),
    "+ counts": COUNTS,
    "+ similar words": COUNTS + SIMILAR,
    "+ English": COUNTS + SIMILAR + ENGLISH,
}


def resolver_with(sample: Sample, signals: tuple[str, ...]) -> Resolver:
    stage = partial(
        combined,
        evidence=sample.evidence,
        network=sample.analyser.network,
        weights=fit(sample, signals),
    )
    return Resolver(
        Catalogue(sample.analyser, sample.evidence, Settings()), "structure", 0, [stage]
    )


def main() -> None:
    rows = []
    for code, test in TESTS.items():
        sample = text_sample(code)
        resolvers = [
            resolver_with(sample, s) for s in STEPS.values() if code != "en" or ENGLISH[0] not in s
        ]
        for name, gold in (
            (f"{test}, hard", from_treebank(code)),
            (f"{code} contrasts", from_contrasts(code)),
        ):
            found = [gold.outcomes(resolver) for resolver in resolvers]
            gains = [
                gain(gold.summary(after, before, hard=True)) for before, after in pairwise(found)
            ]
            rows.append(
                [name, gold.summary(found[0], hard=True)["accuracy"], *gains, ""][: len(STEPS) + 1]
            )
    print_table(["set", *STEPS], rows)


if __name__ == "__main__":
    main()
