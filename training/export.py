"""Writes the trained student into the pack, as int8 ONNX and two tables."""

import numpy as np
import torch

from ppattach.packs.profile import load_profile
from ppattach.parsing.guesses import WINDOW
from ppattach.parsing.runtime import start_session
from ppattach.phrases.order import ARGUMENTS
from training.data import work_folder
from training.labels import LABELS
from training.model import Parser
from training.pack import pack_folder, seal, write_record
from training.pinning import pinned, pinned_inputs
from training.student import new_student
from training.vectors import load_vectors

# Only these read pinned inputs. The other layers are small, and stay in float32.
INT8_LAYERS = ("/layers.", "/roles/", "/tags/")
# A missed phrase cannot be seen, while a doubtful one can be filtered out. So the relations that
# make a phrase get this much more in log-odds, and the one that makes a predicate as much less.
PHRASE_BIAS = 2.0


class Inference(torch.nn.Module):
    def __init__(self, parser: Parser, head_final: bool) -> None:
        super().__init__()
        self.parser = pinned(parser)
        self.parser.buckets = parser.buckets[:WINDOW, :WINDOW].clone()
        biases = dict.fromkeys(ARGUMENTS if head_final else ["case"], PHRASE_BIAS)
        for relation, bias in (biases | {"cop": -PHRASE_BIAS}).items():
            self.parser.relations.bias.data[LABELS["relations"].index(relation)] += bias

    def forward(self, words: torch.Tensor) -> tuple[torch.Tensor, torch.Tensor]:
        arcs, scores = self.parser.scores(self.parser.states(pinned_inputs(words)))
        return arcs.exp(), torch.stack([score.argmax(-1) for score in scores], -1)


def export_network(code: str) -> None:
    vocabulary, levels = load_vectors(code)
    network, folder = new_student(levels).eval(), pack_folder(code)
    checkpoints = (work_folder(code) / name for name in ("refined.pt", "student.pt"))
    weights = torch.load(next(path for path in checkpoints if path.exists()))[1][0]
    network.load_state_dict(
        {k.removeprefix("network."): v for k, v in weights.items() if k.startswith("network.")}
    )
    _write_onnx(network.parser, code)
    embeddings = network.embeddings.weight.detach().numpy()
    step = float(np.abs(embeddings).max() / 127)
    np.save(folder / "embeddings.npy", np.round(embeddings / step).astype(np.int8))
    high, low = np.hsplit(levels, 2)
    np.save(folder / "vectors.npy", high << 4 | low)
    write_record(code, "words.json.gz", vocabulary.words)
    write_record(code, "network.json", {"embedding_step": step})
    seal(code)


def _write_onnx(parser: Parser, code: str) -> None:
    exact, axes = work_folder(code) / "network.onnx", {0: "sentences", 1: "n"}
    torch.onnx.export(
        Inference(parser, load_profile(code).head_final).eval(),
        (torch.zeros(2, 7, parser.layers[0].input_size),),
        exact,
        input_names=["words"],
        output_names=["chances", "labels"],
        dynamic_axes={"words": axes, "chances": axes | {2: "n"}, "labels": axes},
        dynamo=False,
    )
    start_session(exact.read_bytes())  # switches telemetry off before the imports below
    import onnx
    from onnxruntime.quantization import quantize_dynamic

    nodes = [node.name for node in onnx.load(exact).graph.node]
    quantize_dynamic(
        exact,
        pack_folder(code) / "network.onnx",
        ["LSTM", "MatMul"],
        per_channel=True,
        # Seven-bit weights cannot overflow the 16-bit sums of processors without VNNI.
        reduce_range=True,
        nodes_to_quantize=[name for name in nodes if any(part in name for part in INT8_LAYERS)],
    )
