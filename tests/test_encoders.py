"""How the large model gets its encoder: from a hub that runs here, or from a user's folder."""

import hashlib
import json
import os
import shutil
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
import torch
from samples import COMMAND
from tiny import CASES
from transformers import RobertaConfig, RobertaModel

from ppattach.packs.writing import seal

REVISION = "a" * 40


class Hub(BaseHTTPRequestHandler):
    def do_HEAD(self):
        self.server.requests.append(f"{self.requestline}\n{self.headers}")
        name = self.path.removeprefix(f"/tiny/encoder/resolve/{REVISION}/")
        self.content = (self.server.folder / name).read_bytes()
        self.send_response(200)
        self.send_header("X-Repo-Commit", REVISION)
        self.send_header("ETag", hashlib.sha256(self.content).hexdigest())
        self.send_header("Content-Length", str(len(self.content)))
        self.end_headers()

    def do_GET(self):
        self.do_HEAD()
        if self.path.endswith(".safetensors") and self.server.before_weights():
            return
        self.wfile.write(self.content)

    def log_message(self, *_):
        pass


@pytest.fixture
def hub(home):
    with ThreadingHTTPServer(("127.0.0.1", 0), Hub) as server:
        server.folder, server.requests = home / "encoder", []
        server.before_weights = lambda: False
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield server
        server.shutdown()


@pytest.fixture
def attach(hub, home, large, tmp_path):
    """Starts the command with the tiny part, as if its encoder were on that hub."""
    pack = shutil.copytree(large, tmp_path / "pack")
    manifest = json.loads((pack / "pack.json").read_text())
    fields = {k: v for k, v in manifest.items() if k not in ("files", "checksum", "checksums")}
    seal(pack, fields | {"encoder": {"name": "tiny/encoder", "revision": REVISION}})
    environment = {name: value for name, value in os.environ.items() if not name.startswith("HF_")}
    environment |= {
        "HF_ENDPOINT": f"http://127.0.0.1:{hub.server_port}",
        "HF_HOME": str(tmp_path / "cache"),
        "HF_TOKEN": "a-secret",
        "NO_PROXY": "127.0.0.1",
    }
    command = [*COMMAND, "attach", "-l", home / "new.toml", "--model", pack, "-t", CASES[0][0]]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    return lambda: subprocess.Popen(command, env=environment, encoding="utf-8", **pipes)


def test_the_encoder_is_downloaded_once_and_a_kill_does_no_harm(hub, attach):
    killed = attach()
    hub.before_weights = lambda: killed.kill() or True
    assert "Downloading the encoder tiny/encoder (2 MB)" in killed.communicate()[1]
    hub.before_weights = lambda: False
    out, err = attach().communicate()
    assert "*cut*" in out, err
    sent = "".join(hub.requests)
    assert not any(private in sent for private in ("a-secret", "knife", "torch/"))
    hub.requests.clear()
    assert attach().communicate() == (out, "")
    assert not hub.requests


def test_with_no_network_there_is_one_line(hub, attach):
    hub.shutdown()
    hub.server_close()
    process = attach()
    [line] = process.communicate()[1].splitlines()
    assert process.returncode == 2
    assert "cannot download the encoder tiny/encoder" in line and "PPATTACH_ENCODERS" in line


def test_the_large_model_runs_without_torch_and_names_its_extra(home, large):
    def attach_without(*modules):
        hidden = f"import sys; sys.modules.update(dict.fromkeys({modules}))"
        script = f"{hidden}; from ppattach.cli import main; main()"
        arguments = ["attach", "-l", home / "new.toml", "--model", large, "-t", CASES[0][0]]
        return subprocess.run([sys.executable, "-c", script, *arguments], capture_output=True)

    assert b"*cut*" in attach_without("torch", "transformers", "onnx", "scipy").stdout
    assert b"pip install '.[large]'" in attach_without("tokenizers").stderr


def test_other_weights_than_the_encoders_are_refused(home, large, run, tmp_path, monkeypatch):
    monkeypatch.setenv("PPATTACH_ENCODERS", str(tmp_path))
    arguments = ("attach", "-l", home / "new.toml", "--model", large, "-t", CASES[0][0])
    assert "config.json: no such file" in run(*arguments).refusal()
    weights = shutil.copytree(home / "encoder", tmp_path / "encoder") / "model.safetensors"
    assert run(*arguments).status == 0
    torch.manual_seed(1)
    RobertaModel(RobertaConfig.from_pretrained(weights.parent)).save_pretrained(weights.parent)
    assert "not the weights" in run(*arguments).refusal()
    weights.write_bytes(weights.read_bytes()[:5000])
    assert "damaged" in run(*arguments).refusal()
