"""From a torch module to an ONNX graph."""

import io
import warnings
from collections.abc import Mapping

import onnx
import torch
from torch import Tensor, nn


def traced(
    module: nn.Module, inputs: Mapping[str, Tensor], axes: dict[str, dict[int, str]], weights: bool
) -> onnx.ModelProto:
    """Without `weights`, each of them is one more input of the graph."""
    stream = io.BytesIO()
    with warnings.catch_warnings(action="ignore"):  # about tracing, whose result a build checks
        torch.onnx.export(
            module.eval(),
            tuple(inputs.values()),
            stream,  # type: ignore[arg-type]
            input_names=list(inputs),
            output_names=["chances", "labels"],
            dynamic_axes=axes,
            export_params=weights,
            do_constant_folding=weights,
            opset_version=17,
            dynamo=False,  # which cannot leave the length of an LSTM's input open
        )
    model = onnx.load_from_string(stream.getvalue())
    for node in model.graph.node:
        node.doc_string = ""  # tracebacks, with this machine's paths
    return model
