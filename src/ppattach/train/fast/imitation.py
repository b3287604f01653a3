"""A language model learns the manner of some sources, and writes more text like them.

The teacher can label any amount of text, but the corpora may have none of the kind that matters,
such as e-mail and reviews.
"""

import logging
import random
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import torch
import transformers
from tokenizers import Tokenizer

from ppattach.errors import PpattachError
from ppattach.io.files import read_lines
from ppattach.packs.encoder import TOKENIZER
from ppattach.parsing.pieces import respelt
from ppattach.train.examples import Example, digest
from ppattach.train.fast.corpora import Texts
from ppattach.train.fast.settings import FastRecipe, Imitating
from ppattach.train.job import Job
from ppattach.train.precision import best_device, fast_type, quick_arithmetic
from ppattach.train.targets import padded

logger = logging.getLogger(__name__)
_PIECES = 96  # of a passage, which is a source's name and then a sentence on each line
_LEARNT_AT_ONCE = 32  # passages
_WRITTEN_AT_ONCE = {"cpu": 128, "cuda": 4096}
_UNSCORED = -100  # the label that transformers leaves out of the loss
_REPORTS = 20
_TEXT = "text.txt"


def imitations(job: Job[FastRecipe], settings: Imitating) -> Texts:
    """The lines written in the manner of each source."""
    sources = {name: job.material.training[name] for name in settings.words}
    original = job.places.encoder(settings.model, settings.revision)
    hashes = {name: digest(examples) for name, examples in sources.items()}
    writer = job.workshop.stage(
        "writer",
        [settings.model_dump(exclude={"words", "temperature"}), hashes],
        lambda folder: _learn(original.folder(), sources, settings, folder),
    )
    texts = []
    for name, words in settings.words.items():
        write = partial(_write, writer, name, words, settings.temperature)
        folder = job.workshop.stage("imitation", [writer, name, words, settings.temperature], write)
        texts.append([line.strip() for line in read_lines(folder / _TEXT)])
    return texts


def _learn(
    original: Path, sources: dict[str, list[Example]], settings: Imitating, folder: Path
) -> None:
    model, tokenizer = _load(original, torch.float32)
    rng = random.Random(0)
    passages = [
        passage
        for name, examples in list(sources.items()) * settings.passes
        for passage in _passages(name, examples, tokenizer, rng)
    ]
    rng.shuffle(passages)
    starts = range(0, len(passages), _LEARNT_AT_ONCE)
    optimiser = torch.optim.AdamW(model.parameters(), settings.rate, fused=True)
    schedule = transformers.get_linear_schedule_with_warmup(
        optimiser, len(starts) // 20, len(starts)
    )
    torch.manual_seed(0)
    model.train()
    for step, start in enumerate(starts, 1):
        batch = list(map(np.array, passages[start : start + _LEARNT_AT_ONCE]))
        pieces = padded(batch, _UNSCORED).to(model.device)
        with quick_arithmetic(model.device):
            model(pieces.clamp(min=0), labels=pieces).loss.backward()
        torch.nn.utils.clip_grad_norm_(model.parameters(), 1.0)
        optimiser.step()
        schedule.step()
        optimiser.zero_grad()
        if step * _REPORTS % len(starts) < _REPORTS:
            logger.info("writer: %d%% of %d passages", 100 * step // len(starts), len(passages))
    model.save_pretrained(folder)
    tokenizer.save(str(folder / TOKENIZER))


def _passages(
    name: str, examples: list[Example], tokenizer: Tokenizer, rng: random.Random
) -> Iterator[list[int]]:
    """One pass over a source. It starts anywhere, so that each pass cuts in other places."""
    first = rng.randrange(len(examples))
    prompt = _prompt(name, tokenizer)
    passage = prompt
    for example in examples[first:] + examples[:first]:
        text, _ = respelt(example.forms, example.starts, example.ends)
        line = tokenizer.encode(f"{text}\n", add_special_tokens=False).ids
        if len(passage) + len(line) > _PIECES and passage != prompt:
            yield passage[:_PIECES]
            passage = prompt
        passage = passage + line
    yield passage[:_PIECES]


def _write(writer: Path, name: str, words: int, temperature: float, folder: Path) -> None:
    """It adds to what a killed run has left."""
    model, tokenizer = _load(writer, fast_type())
    prompts = torch.tensor([_prompt(name, tokenizer)] * _WRITTEN_AT_ONCE[best_device()])
    (path := folder / _TEXT).touch()
    written = sum(len(line.split()) for line in read_lines(path))
    while written < words:
        torch.manual_seed(written)
        passages = model.generate(
            prompts.to(model.device),
            max_length=_PIECES,
            do_sample=True,
            top_k=0,
            temperature=temperature,
        )
        lines = list(_whole_lines(tokenizer.decode_batch(passages.tolist())))
        if not lines:
            raise PpattachError("the language model wrote no whole line; give it more passes")
        with path.open("a", encoding="utf-8") as file:
            file.write("".join(f"{line}\n" for line in lines))
        written += sum(len(line.split()) for line in lines)
        logger.info("imitation: %s words like '%s'", f"{written:,}", name)


def _whole_lines(passages: list[str]) -> Iterator[str]:
    """Not the prompt, nor the last line, which was cut off, nor one with stray bytes."""
    for passage in passages:
        for line in passage.split("\n")[1:-1]:
            if line.strip() and line.isprintable() and "\N{REPLACEMENT CHARACTER}" not in line:
                yield line


def _prompt(name: str, tokenizer: Tokenizer) -> list[int]:
    return tokenizer.encode(f"{name}\n", add_special_tokens=False).ids


def _load(folder: Path, kind: torch.dtype) -> tuple[Any, Tokenizer]:
    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()
    model: Any = transformers.AutoModelForCausalLM.from_pretrained(folder, dtype=kind)
    return model.to(best_device()), Tokenizer.from_file(str(folder / TOKENIZER))
