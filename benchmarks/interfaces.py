"""Times one interface: interfaces.py INTERFACE LANGUAGE FILE prints its CPU seconds.

The file has a text on each line. This uses only what the manual shows, so it runs on any release.
"""

import json
import os
import subprocess
import sys
import time
from pathlib import Path

PPATTACH = [sys.executable, "-m", "ppattach"]


def timed(work, texts):
    """After a first text, which loads the pack."""
    work(texts[:1] if len(texts) > 1 else [texts[0][:200]])
    started = time.process_time()
    work(texts)
    return time.process_time() - started


def command(language, path, style="jsonl"):
    """The whole process."""
    arguments = ["attach", "-l", language, "-f", style, path]
    subprocess.run([*PPATTACH, *arguments], stdout=subprocess.DEVNULL, check=True)
    return os.times().children_user + os.times().children_system


def call(language, texts):
    import ppattach

    resolver = ppattach.load(language)
    return timed(lambda texts: [resolver(text) for text in texts], texts)


def pipe(language, texts):
    import ppattach

    resolver = ppattach.load(language)
    return timed(lambda texts: list(resolver.pipe(texts)), texts)


def choose(language, texts, together=False):
    import ppattach

    resolver = ppattach.load(language)
    choices = [(words[:2], *words[2:]) for words in map(str.split, texts)]
    one_by_one = lambda choices: [resolver.choose(*choice) for choice in choices]  # noqa: E731
    return timed(resolver.choose_all if together else one_by_one, choices)


def component(language, texts):
    """Without the time that spaCy takes to make each Doc."""
    import spacy

    nlp = spacy.blank(language)
    annotate = nlp.add_pipe("ppattach")
    docs = {text: nlp.make_doc(text) for text in (*texts, texts[0][:200])}
    return timed(lambda texts: [annotate(docs[text]) for text in texts], texts)


def server(language, texts):
    """The server's own time."""
    import httpx
    import psutil

    arguments = ["serve", "--port", "0", "-l", language]
    with subprocess.Popen([*PPATTACH, *arguments], stderr=subprocess.PIPE, text=True) as process:
        with httpx.Client(base_url=process.stderr.readline().split()[-1], timeout=60) as client:
            times = []
            for some in ([texts[0][:200]], texts):
                for text in some:
                    body = {"text": text, "lang": language}
                    client.post("/api/attach", json=body).raise_for_status()
                times.append(sum(psutil.Process(process.pid).cpu_times()[:2]))
        process.terminate()
    return times[1] - times[0]


def main(interface, language, path):
    if interface.startswith("command"):
        return command(language, path, *interface.split()[1:])
    texts = list(map(json.loads, Path(path).read_text("utf-8").splitlines()))
    if interface == "choose_all":
        return choose(language, texts, together=True)
    return {f.__name__: f for f in (call, pipe, choose, component, server)}[interface](
        language, texts
    )


if __name__ == "__main__":
    print(main(*sys.argv[1:]))
