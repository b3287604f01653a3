"""python -m training LANGUAGE [STAGE ...] rebuilds a pack: see docs/packs.md."""

import argparse
import logging
import sys

from ppattach.errors import PpattachError
from training import (
    encoding,
    export,
    lemma_rules,
    position,
    student,
    tables,
    teacher,
    translations,
    vectors,
    weights,
)
from training.data import RECIPES

STAGES = {
    "vectors": vectors.build_vectors,
    "encode-gold": encoding.encode_gold,
    "teacher": teacher.train_teacher,
    "encode-raw": encoding.encode_raw,
    "student": student.train_student,
    "export": export.export_network,
    "lemmas": lemma_rules.build_lemma_rules,
    "encode-doubtful": encoding.encode_doubtful,
    "refine": student.refine_student,
    "export-refined": export.export_network,
    "count-phrases": tables.count_phrases,
    "count-relations": tables.count_relations,
    "tables": tables.pack_tables,
    "translations": translations.build_translations,
    "position": position.fit_position,
    "weights": weights.fit_weights,
}


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m training", description=__doc__)
    parser.add_argument("language", choices=RECIPES)
    parser.add_argument("stages", nargs="*", help=f"default: all of {', '.join(STAGES)}")
    arguments = parser.parse_args()
    if unknown := set(arguments.stages) - set(STAGES):
        parser.error(f"unknown stage {min(unknown)}")
    logging.basicConfig(level=logging.INFO, format="%(asctime)s %(message)s", datefmt="%X")
    try:
        for stage in arguments.stages or STAGES:
            STAGES[stage](arguments.language)
    except PpattachError as error:
        sys.exit(str(error))


if __name__ == "__main__":
    main()
