"""An index loses nothing, counts nothing twice, and gives no count from damaged bytes."""

import gzip
import json
import os
import random
import shutil
from pathlib import Path

import pytest
from samples import PORTUGUESE, SPANISH, conllu

from ppattach.errors import PpattachError
from ppattach.evidence import parts
from ppattach.evidence.index import Index
from ppattach.evidence.phrases.query import Query
from ppattach.evidence.triples import ids_of
from ppattach.packs.manifest import read_manifest, write_manifest
from ppattach.packs.profile import FOLDER, load_profile

FORMAT_1 = Path(__file__).parent / "fixtures" / "index-format-1"
FORMAT_1_TEXT = "El camión sale del puerto.\nVeo el camión, con luces. El camión frena.\n"
QUICK = "--phrases-only"


@pytest.fixture
def build(run, tmp_path):
    def build(*arguments, language="es", **options):
        common = ("-l", language, "-o", tmp_path / "index", "--workers", 1)
        return run("index", *arguments, *common, **options)

    return build


def test_only_the_same_build_runs_again_unasked(build, index, counts, write):
    old, new = write("a.txt", "Veo un gato."), write("b.txt", "Veo un perro.")
    folder = index(old, QUICK)
    for result in (
        build(new, QUICK),
        build(old, QUICK, language="en"),
        build(old, "--counts-only"),
        build(old, QUICK, "--lines"),
        build("-", QUICK, stdin=b"Veo."),
    ):
        assert "--add" in result.refusal()
        assert "--replace" in result.refusal()
    assert counts(index(old, QUICK), "gato", "perro") == [1, 0]
    index(new, QUICK, "--add")
    assert "--replace" in build(new, QUICK).refusal()
    assert counts(folder, "gato", "perro") == [1, 1]
    assert counts(index(new, QUICK, "--replace"), "gato", "perro") == [0, 1]


GROWING = {
    "c.txt": lambda texts: "\n".join(texts),
    "c.txt.gz": lambda texts: gzip.compress("".join(f"{text}\r\n" for text in texts).encode()),
    "c.jsonl": lambda texts: "\n".join(json.dumps({"text": text}) for text in texts),
    "c.csv": lambda texts: "id,text\n" + "".join(f"x,{text}\n" for text in texts),
    "c.conllu": lambda texts: conllu(*texts).rstrip(),
}


@pytest.mark.parametrize("name", GROWING)
def test_a_file_that_has_grown_adds_only_its_new_text(index, counts, write, name):
    texts = [f"Veo {number} gatos ." for number in range(4000)]
    index(write(name, GROWING[name](texts[:1])), QUICK)
    for size in (3, 3500, 3500, 4000, 3):
        folder = index(write(name, GROWING[name](texts[:size])), QUICK, "--add")
    assert counts(folder, "veo", "gatos", "0", "3999") == [4000, 4000, 1, 1]


def test_an_edited_file_is_refused_and_a_name_may_be_used_again(build, index, counts, write):
    index(write("c.txt", "Uno.\nDos.\nTres.\n"), QUICK)
    for text in ("Cero.\nUno.\nDos.\nTres.\n", "Uno.\nOtro.\nTres.\nCuatro.\n", "Uno.\n"):
        assert "lines twice" in build(write("c.txt", text), QUICK, "--add").refusal()
    assert counts(index(write("c.txt", "Seis.\n"), QUICK, "--add"), "uno", "seis") == [1, 1]


def test_another_field_of_a_file_is_other_text(build, index, counts, write):
    file = write("c.jsonl", '{"text": "Uno.", "title": "Dos."}')
    index(file, QUICK)
    assert "--text-field" in build(file, QUICK, "--add", "--text-field", "body").refusal()
    assert counts(index(file, QUICK, "--add", "--text-field", "title"), "uno", "dos") == [1, 1]


def test_format_1_knows_its_files(build, index, counts, write, tmp_path):
    shutil.copytree(FORMAT_1, tmp_path / "index")
    assert "--replace" in build(write("c.txt", "Otro camión.")).refusal()
    assert counts(index(write("c.txt", FORMAT_1_TEXT), "--add"), "camión") == [3]
    assert counts(index(write("c.txt", FORMAT_1_TEXT + "Otro camión."), "--add"), "camión") == [4]


@pytest.fixture
def profile(tmp_path):
    return shutil.copytree(PORTUGUESE, tmp_path / "language") / "profile.toml"


def with_marker(profile, marker):
    text = profile.read_text()
    profile.write_text(text.replace("[english]\n", f'[english]\n{marker} = ["beyond"]\n'))


def test_a_changed_profile_is_noticed(build, index, write, profile):
    index(PORTUGUESE / "tagged.conllu", language=profile)
    profile.write_text("# A comment changes no count.\n" + profile.read_text())
    index(write("b.conllu", conllu("Vejo/ver/VERB")), "--add", language=profile)
    with_marker(profile, "rumo")
    result = build(write("c.conllu", conllu("Vai/ir/VERB")), "--add", language=profile)
    assert "another profile" in result.refusal()


def test_a_changed_model_is_noticed(build, index, write, tmp_path):
    profile = shutil.copytree(FOLDER / "es", tmp_path / "language") / "profile.toml"
    corpus, pack = write("a.txt", SPANISH[0]), profile.parent / "pack"
    before = set(index(corpus, language=profile).glob("parts/*"))
    manifest = read_manifest(pack, "pack", "es")
    files = [pack / name for name in manifest.pop("files")]
    write_manifest(pack, "pack", files, manifest | {"trained": "again"})
    result = build(write("b.txt", SPANISH[1]), "--add", language=profile)
    assert "another model" in result.refusal()
    assert before.isdisjoint(index(corpus, language=profile).glob("parts/*"))


def test_a_new_marker_gets_no_partial_phrase_counts(run, index, write, profile):
    index(write("a.txt", "Vai rumo casa."), QUICK, "--counts-only", language=profile)
    with_marker(profile, "rumo")
    added = write("b.txt", "Ele vai rumo casa.")
    folder = index(added, QUICK, "--counts-only", "--add", language=profile)
    assert "cannot count" in run("count", "vai rumo casa", "-l", profile, "-e", folder).refusal()


def test_a_new_marker_gets_no_partial_relation_counts(build, write, tmp_path):
    folder = shutil.copytree(FORMAT_1, tmp_path / "index")
    profile = shutil.copytree(FOLDER / "es", tmp_path / "language") / "profile.toml"
    with_marker(profile, "allende")
    trees = [
        f"Vive/vivir/VERB/0/root {marker}/{marker}/ADP/3/case mares/mar/NOUN/1/obl"
        for marker in ("allende", "entre")
    ]
    result = build(write("c.conllu", conllu(*trees)), "--add", language=profile)
    assert "allende" in result.err
    links = Index(folder, load_profile(profile)).relations().table.links
    assert "V entre" in links
    assert "V allende" not in links


def test_damage_changes_no_answer_silently(index, write, monkeypatch):
    """Blocks are made small, so that a search crosses many that it never verifies."""
    monkeypatch.setattr(parts, "_BLOCK_BITS", 7)
    monkeypatch.setattr(parts, "_BLOCK", 128)
    rng, profile = random.Random(0), load_profile("es")
    lines = (f"{rng.choice(SPANISH)} Vive con {rng.randrange(99)} gatos.\n" for _ in range(150))
    folder = index(write("c.txt", "".join(lines)))
    table = Index(folder, profile).relations().table
    triples = ids_of(table.keys[::40].copy())
    queries = [Query((phrase,)) for phrase in ("de", "en la plaza", "con 7 gatos", "la caja")]
    questions = [
        lambda index: index.phrases().counts(queries),
        lambda index: index.phrases().counts([Query(("camión", "velocidad"), 10)]),
        lambda index: index.phrases().examples(queries[2], 3),
        lambda index: index.relations().table.lookup(2, *triples).tolist(),
    ]
    answers = [ask(Index(folder, profile)) for ask in questions]
    files = sorted(file for file in folder.rglob("*") if file.is_file() and file.stat().st_size)
    noticed = unharmed = 0
    for file in files * 25:
        sound = file.read_bytes()
        start, damaged = rng.randrange(len(sound)), bytearray(sound)
        damaged[start] ^= 1 << rng.randrange(8)
        size = len(sound[start + 1 : start + rng.choice([1, 200])])
        damaged[start + 1 : start + 1 + size] = bytes([rng.choice([0, 255])]) * size
        file.write_bytes(damaged)
        for ask, answer in zip(questions, answers, strict=True):
            try:
                assert ask(Index(folder, profile)) == answer, file.name
                unharmed += 1
            except PpattachError:
                noticed += 1
        file.write_bytes(sound)
    assert min(noticed, unharmed) > 200


def test_damage_is_not_built_on_and_the_same_build_mends_it(run, build, index, counts, write):
    folder = index(corpus := write("a.txt", "Veo un gato."), QUICK)
    file = next(folder.rglob("tokens.npy"))
    file.write_bytes(file.read_bytes()[:-16] + bytes(16))
    assert "damaged" in run("count", "un gato", "-l", "es", "-e", folder).refusal()
    assert "damaged" in build(write("b.txt", "Otro."), QUICK, "--add").refusal()
    assert counts(index(corpus, QUICK), "un gato") == [1]


def test_a_flipped_bit_in_a_pack_changes_no_answer_silently(run, tmp_path):
    folder = shutil.copytree(FOLDER / "es", tmp_path / "language")
    command = ("attach", "-f", "jsonl", "-t", SPANISH[0], "-l")
    answer, refused = run(*command, folder / "profile.toml"), 0
    for file in sorted((folder / "pack").iterdir()):
        copy = shutil.copytree(folder, tmp_path / file.name, copy_function=os.link)
        data = bytearray(file.read_bytes())
        data[len(data) // 2] ^= 1
        (copy / "pack" / file.name).unlink()
        (copy / "pack" / file.name).write_bytes(data)
        if (result := run(*command, copy / "profile.toml")) != answer:
            assert f"damaged ({file.name}" in result.refusal()
            refused += 1
    assert refused >= 3
