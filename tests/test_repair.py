"""ppattach repair: what moves, what survives, and what the official validator says."""

import random
import re
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from samples import COMMAND, SAVINGS, conllu

WRONG = (
    "She/she/PRON/2/nsubj/_/2:nsubj put/put/VERB/0/root/_/0:root the/the/DET/4/det/_/4:det "
    "keys/key/NOUN/2/obj/_/2:obj into/into/ADP/6/case/_/6:case "
    "boxes/box/NOUN/4/nmod/_/4:nmod:into/Z=1|A=2|A=3 and/and/CCONJ/8/cc/_/8:cc "
    "bags/bag/NOUN/6/conj/_/4:nmod:into|6:conj:and/SpaceAfter=No ././PUNCT/2/punct/_/2:punct"
)
FILE = "# sent_id = 1\n# text = She put the keys into boxes and bags.\n" + conllu(WRONG)


def findings(path):
    validator = Path(sys.executable).with_name("udvalidate")
    result = subprocess.run(
        [validator, "--lang", "en", "--max-err", "0", path], capture_output=True, text=True
    )
    output = result.stdout + result.stderr
    assert "PASSED" in output or "FAILED" in output
    return set(re.findall(r"Sent (\S+?)[ \]].*?\[L\d \w+ ([\w-]+)\]", output))


def test_a_move_changes_head_relation_graph_and_misc(run, write):
    out = run("repair", write("a.conllu", FILE), "-l", "en").out
    changed = [
        new.split("\t")[6:]
        for old, new in zip(FILE.split("\n"), out.split("\n"), strict=True)
        if old != new
    ]
    assert changed[0][:3] == ["2", "obl", "2:obl:into"]
    assert re.fullmatch(
        r"Z=1\|A=2\|A=3\|PPOldHead=4\|PPOldDeprel=nmod\|PPConfidence=[01]\.\d\d", changed[0][3]
    )
    assert changed[1:] == [["6", "conj", "2:obl:into|6:conj:and", "SpaceAfter=No"]]
    assert run("repair", "-", "-l", "en", stdin=out.encode()).out == out


@pytest.mark.parametrize("saving", SAVINGS)
def test_the_way_it_was_saved_survives(run, write, saving):
    clean = run("repair", write("a.conllu", FILE), "-l", "en").out
    file = write("b.conllu", SAVINGS[saving](FILE))
    assert run("repair", file, "-l", "en", "-o", file).status == 0
    assert file.read_bytes() == SAVINGS[saving](clean).encode()


EXTRAS = ["# a = b", "#", "1-2\tab" + "\t_" * 8, "1.1\tx" + "\t_" * 8]


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture], max_examples=15)
@given(
    st.lists(
        st.tuples(
            st.lists(st.sampled_from(EXTRAS), max_size=3),
            st.text("aé \u2028\x85=|", min_size=1),
            st.sampled_from(["\n", "\r\n"]),
            st.integers(1, 3),
        )
    )
)
def test_round_trip(run, write, blocks):
    text = "".join(
        ending.join(
            [*extras, f"1\ta\t_\tX\t_\t_\t0\troot\t_\t{misc}", "2\tb\t_\tX\t_\t_\t1\tdep\t_\t_", ""]
        )
        + ending * blanks
        for extras, misc, ending, blanks in blocks
    )
    assert run("repair", write("a.conllu", text), "-l", "en").out == text


def scrambled(sentence, number, rng):
    """Our own parse, with its phrases hung from other words at random."""
    heads = list(sentence.heads)
    for noun in (
        head
        for head, relation in zip(sentence.heads, sentence.relations, strict=True)
        if relation == "case"
    ):
        top = head = rng.choice(
            [word for word, tag in enumerate(sentence.tags) if tag in ("NOUN", "VERB")]
        )
        while top not in (noun, -1):
            top = heads[top]
        heads[noun] = head if top == -1 else heads[noun]
    columns = zip(
        sentence.forms, sentence.lemmas, sentence.tags, heads, sentence.relations, strict=True
    )
    words = " ".join(f"{f}/{lemma}/{t}/{h + 1}/{r}/_/{h + 1}:{r}" for f, lemma, t, h, r in columns)
    return f"# sent_id = {number}\n# text = {' '.join(sentence.forms)}\n{conllu(words)}"


def test_the_validator_finds_nothing_new(run, load, write, tmp_path):
    text = (
        "In May, the owner of the shop (a man from Leeds) sent a letter to the mayor, with a map. "
        "She was happy with the result, and spoke about it for hours at the club, near the river."
    )
    rng = random.Random(0)
    file = write(
        "a.conllu", "".join(scrambled(s, n, rng) for n, s in enumerate(load("en").parse(text) * 40))
    )
    assert run("repair", file, "-l", "en", "-o", tmp_path / "b.conllu").status == 0
    assert (tmp_path / "b.conllu").read_text().count("PPOldHead") > 80
    assert findings(tmp_path / "b.conllu") <= findings(file) != set()


def test_a_failure_leaves_the_input_whole(run, write):
    file = write("a.conllu", content := FILE * 1000 + "broken\n")
    assert "line 12001" in run("repair", file, "-l", "en", "-o", file).refusal()
    assert file.read_text() == content
    assert list(file.parent.iterdir()) == [file]


@pytest.mark.parametrize("words", ["a b", "a/a/X/2/dep b/b/X/1/dep", "a/a/X/9/dep"])
def test_what_is_not_a_tree_is_refused(run, write, words):
    assert (
        "a.conllu, line 1" in run("repair", write("a.conllu", conllu(words)), "-l", "en").refusal()
    )


def test_a_language_without_a_fast_pack_needs_the_large_model(run, write):
    assert "--model large" in run("repair", write("a.conllu", FILE), "-l", "it").refusal()


def test_the_output_must_be_a_file(run, write, tmp_path):
    for output in (tmp_path, tmp_path / "missing" / "b.conllu"):
        result = run("repair", write("a.conllu", FILE), "-l", "en", "-o", output)
        assert "cannot write a file there" in result.refusal()


def test_check_lists_doubts_and_changes_nothing(run, write):
    file = write("a.conllu", FILE)
    [record] = run("repair", file, "-l", "en", "--check", "-f", "jsonl").records
    assert (record["line"], record["current"]["text"], record["head"]["text"]) == (8, "keys", "put")
    assert '"put into *"' in run("repair", file, "-l", "en", "--check").out
    assert file.read_text() == FILE


def test_empty_input_leaves_the_output_as_it_was(run, write):
    file = write("a.conllu", FILE)
    assert "no sentences" in run("repair", "-", "-l", "en", "-o", file, stdin=b"\n").refusal()
    assert file.read_text() == FILE


def test_a_terminated_run_leaves_no_draft(write, tmp_path):
    file = write("a.conllu", FILE)
    command = [*COMMAND, "repair", "-", "-l", "en", "-o", file]
    with subprocess.Popen(command, stdin=subprocess.PIPE) as process:
        while not list(tmp_path.glob(".*")):
            assert process.poll() is None
            time.sleep(0.01)
        process.terminate()
        assert process.wait() == -signal.SIGTERM
    assert list(tmp_path.iterdir()) == [file]
