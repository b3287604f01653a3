"""A run for a user: from their files to a published pack, and a report."""

import logging
from dataclasses import replace
from math import ceil
from pathlib import Path

from ppattach.errors import PpattachError
from ppattach.io.files import read_text as read_file
from ppattach.packs.large import LargePack
from ppattach.packs.model import LARGE, find_model, has_large_part
from ppattach.packs.pack import Pack
from ppattach.packs.profile import Profile, load_profile
from ppattach.packs.writing import NOTICE
from ppattach.resolver import load
from ppattach.train.clock import Clock
from ppattach.train.fast.build import build_fast
from ppattach.train.fast.settings import FastRecipe
from ppattach.train.fast.teaching import with_taught_text
from ppattach.train.job import Job
from ppattach.train.own.gathering import read_checked, read_text, text_of
from ppattach.train.own.onward import build_onward
from ppattach.train.own.report import report
from ppattach.train.own.request import Request
from ppattach.train.publishing import check_output, publish
from ppattach.train.sources.reading import Places
from ppattach.train.stages import Workshop

_FEWEST_STEPS = 200


def run_request(request: Request, clock: Clock, output: Path, work: Path) -> None:
    profile = load_profile(request.language)
    start = _start(profile, request.model, output)
    check_output(output)
    teacher = _teacher(profile) if request.texts else None
    recipe, places = request.recipe(start is not None, teacher), Places(Path(), Path())
    job = Job(recipe, places, Workshop(work), read_checked(recipe, places), clock)
    texts = [read_text(request, profile) if teacher else text_of(job.material)]
    job = _with_enough_steps(with_taught_text(job, texts), start is not None)
    built = build_onward(job, start) if start else build_fast(job, texts)
    publish(output, built.stages, built.fields, _notice(start or teacher, start is None))
    before = load(request.language, model=request.model) if start else None
    report(before, load(request.language, model=output), job.material)
    logging.getLogger(__name__).info("%s: the pack is ready; %s may be deleted", output, work)


def _start(profile: Profile, name: str, output: Path) -> Pack | None:
    """The pack to go on from, if the language has one."""
    model = find_model(profile, name)
    if model.large:
        raise PpattachError("only a fast pack can be trained further; leave out --model")
    if model.fast and model.fast.folder.resolve() == output:
        raise PpattachError(f"{output}: the run starts from this pack; give -o another folder")
    return model.fast


def _teacher(profile: Profile) -> LargePack | None:
    if not has_large_part(profile):
        raise PpattachError(
            f"the large model cannot label {profile.name}; leave out --text, and give a --treebank"
        )
    return find_model(profile, LARGE).large


def _with_enough_steps(job: Job[FastRecipe], is_onward: bool) -> Job[FastRecipe]:
    """A little data is cut into smaller batches, as a few steps would teach nothing.

    Those are noisier, so a pack that goes on learns at a lower rate, or it would forget more.
    """
    [phase], learning, sources = job.recipe.phases, job.recipe.learning, job.material.training
    words = sum(passes * sum(map(len, sources[name])) for name, passes in phase.passes.items())
    size = min(ceil(words / _FEWEST_STEPS), learning.batch_size)
    rate = phase.rate * size / learning.batch_size if is_onward else phase.rate
    changes = {
        "learning": learning.model_copy(update={"batch_size": size}),
        "phases": [phase.model_copy(update={"rate": rate})],
    }
    return replace(job, recipe=job.recipe.model_copy(update=changes))


def _notice(origin: Pack | None, has_new_lemmas: bool) -> str:
    notice = "ppattach train made this pack from its owner's data.\n"
    if has_new_lemmas:
        notice += "Its lemmas may draw on simplemma's word lists, which have their own licences.\n"
    if origin and (origin.folder / NOTICE).is_file():
        notice += "It has learnt from the model below, whose licence holds for it too.\n\n"
        notice += read_file(origin.folder / NOTICE)
    return notice
