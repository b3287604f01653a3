"""A tiny encoder, a tiny treebank and recipes for them."""

import logging
import re
from contextlib import contextmanager

import pytest
import torch
from samples import ROOT
from tokenizers import Tokenizer, decoders, models, pre_tokenizers, processors, trainers
from transformers import GPT2Config, GPT2LMHeadModel, RobertaConfig, RobertaModel

SUBJECTS = ["The cook", "A child", "My aunt", "The guard"]
ACTS = ["cut the bread", "opened a box", "painted the door", "washed a cup", "moved the chair"]
TOOLS, PARTS = ["knife", "brush", "sponge"], ["crack", "stain", "label"]
CASES = [
    (f"{subject} {act} with a {noun}.", 3 if noun in TOOLS else 5)
    for subject in SUBJECTS
    for act in ACTS
    for noun in TOOLS + PARTS
]
SOURCES = """
[sources]
trees = { format = "treebank", language = "en", files = ["trees.conllu"], use = "both" }
frames = { format = "contrasts", language = "en", files = ["frames.txt"] }
marked = { format = "prose", language = "en", files = ["marked.txt"] }
"""
LARGE = f"""
kind = "large"
languages = ["en"]
other_languages = true
notice = "notice.txt"
network = {{ encoder = "encoder", layers = 2, mixed_layers = 2, rank = 4, arc_size = 32 }}
learning = {{ batch_size = 200 }}
mixing = {{ doubt_below = 0.99, share = 0.8 }}
{SOURCES}
[[phases]]
rate = 5e-3
warm_up = 0.1
passes = {{ trees = 10 }}
[[phases]]
rate = 5e-3
cool_down = 1
passes = {{ trees = 5, frames = 1, marked = 1 }}
"""
FAST = f"""
kind = "fast"
language = "en"
text = {{ files = ["text.txt"], respellings = {{ nife = "knife" }} }}
teaching = {{ teacher = "large-pack", words = 600 }}
dictionary = {{ file = "dictionary.tsv" }}
vectors = {{ pieces.encoder = "encoder", meanings.encoder = "encoder", size = 8 }}
network = {{ embedding_size = 8, hidden_size = 24, layers = 2, arc_size = 16, meaning_size = 16 }}
lemmas = {{ grammar = "{(ROOT / "recipes/grammar/en.toml").as_posix()}" }}
learning = {{ batch_size = 150 }}
{SOURCES}
[[phases]]
rate = 1e-2
cool_down = 0.5
passes = {{ text = 15, trees = 8 }}
"""


def accuracy(resolver, cases=CASES):
    found = resolver.pipe(text for text, _ in cases)
    heads = [[attachment.head.index + 1 for attachment in attachments] for attachments in found]
    return sum(got == [head] for got, (_, head) in zip(heads, cases, strict=True)) / len(cases)


@contextmanager
def killed_at(logger, message):
    """The run inside must be stopped, as by Ctrl-C, when that logger says this."""

    def kill(record):
        if record.getMessage().startswith(message):
            raise KeyboardInterrupt
        return True

    logging.getLogger(logger).addFilter(kill)
    with pytest.raises(KeyboardInterrupt):
        yield
    logging.getLogger(logger).removeFilter(kill)


def tree(text, head):
    forms = re.findall(r"\w+|\.", text)
    tags = "DET NOUN VERB DET NOUN ADP DET NOUN PUNCT".split()
    heads = [2, 3, 0, 5, 3, 8, 8, head, 3]
    relations = f"det nsubj root det obj case det {'obl' if head == 3 else 'nmod'} punct".split()
    rows = zip(forms, tags, heads, relations, strict=True)
    return "".join(
        f"{n}\t{form}\t{form.lower().removesuffix('ed')}\t{tag}\t_\t_\t{above}\t{relation}\t_\t"
        f"{'SpaceAfter=No' if n == 8 else '_'}\n"
        for n, (form, tag, above, relation) in enumerate(rows, 1)
    )


def write_encoder(folder):
    tokenizer = Tokenizer(models.BPE())
    tokenizer.pre_tokenizer = pre_tokenizers.ByteLevel()
    trainer = trainers.BpeTrainer(
        special_tokens=["<s>", "<pad>", "</s>"],
        initial_alphabet=pre_tokenizers.ByteLevel.alphabet(),
        show_progress=False,
    )
    tokenizer.train_from_iterator([text for text, _ in CASES], trainer)
    tokenizer.post_processor = processors.RobertaProcessing(("</s>", 2), ("<s>", 0))
    torch.manual_seed(0)
    sizes = {"hidden_size": 128, "intermediate_size": 128, "num_attention_heads": 2}
    config = RobertaConfig(vocab_size=tokenizer.get_vocab_size(), num_hidden_layers=3, **sizes)
    RobertaModel(config).save_pretrained(folder)
    tokenizer.save(str(folder / "tokenizer.json"))


def write_language_model(folder, encoder):
    """It has learnt nothing, and shares the encoder's pieces."""
    tokenizer = Tokenizer.from_file(str(encoder / "tokenizer.json"))
    tokenizer.decoder = decoders.ByteLevel()
    torch.manual_seed(0)
    sizes = {"n_embd": 64, "n_layer": 1, "n_head": 2, "bos_token_id": 0, "eos_token_id": 2}
    config = GPT2Config(vocab_size=tokenizer.get_vocab_size(), **sizes)
    GPT2LMHeadModel(config).save_pretrained(folder)
    tokenizer.save(str(folder / "tokenizer.json"))


def write_home(home):
    """The recipes, and all that they name."""
    torch.set_num_threads(1)
    write_encoder(home / "encoder")
    write_language_model(home / "language-model", home / "encoder")
    files = {
        "trees.conllu": "\n".join(tree(*case) for case in CASES),
        "frames.txt": "The cook *cut* the _bread_ | with a knife | with a stain\n",
        "marked.txt": "A child opened a box with{opened} a knife.\n",
        "text.txt": "\n".join(text.replace("knife", "nife") for text, _ in CASES),
        "dictionary.tsv": "knife\tNOUN\tblade\t1\nopen\tVERB\topen\t1\n",
        "notice.txt": "Made for a test.\n",
        "large.toml": LARGE,
        "fast.toml": FAST,
        "new.toml": 'code = "xx"\nname = "Newspeak"\nmarker_side = "before"\n',
    }
    for name, content in files.items():
        (home / name).write_text(content)
    return home
