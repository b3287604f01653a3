"""Writes the trained student into the pack, as int8 ONNX and two tables."""

import numpy as np
import torch

from ppattach.analysis.network import WINDOW, start_session
from training.data import work_folder
from training.model import Parser
from training.pack import pack_folder, seal, write_record
from training.student import new_student
from training.vectors import load_vectors


class Inference(torch.nn.Module):
    def __init__(self, parser: Parser) -> None:
        super().__init__()
        self.parser = parser
        parser.buckets = parser.buckets[:WINDOW, :WINDOW].clone()

    def forward(self, words: torch.Tensor) -> tuple[torch.Tensor, torch.Tensor]:
        arcs, scores = self.parser.scores(self.parser.states(words))
        return arcs, torch.stack([score.argmax(-1) for score in scores], -1)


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
    exact = work_folder(code) / "network.onnx"
    torch.onnx.export(
        Inference(parser).eval(),
        (torch.zeros(1, 7, parser.layers[0].input_size),),
        exact,
        input_names=["words"],
        output_names=["arcs", "labels"],
        dynamic_axes={"words": {1: "n"}, "arcs": {1: "n", 2: "n"}, "labels": {1: "n"}},
        dynamo=False,
    )
    start_session(exact.read_bytes())  # switches telemetry off before the import below
    from onnxruntime.quantization import quantize_dynamic

    # Seven-bit weights cannot overflow the 16-bit sums of processors without VNNI.
    target = pack_folder(code) / "network.onnx"
    quantize_dynamic(exact, target, ["LSTM", "MatMul"], per_channel=True, reduce_range=True)
