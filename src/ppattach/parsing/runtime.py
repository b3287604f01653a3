"""onnxruntime, on one thread and with its telemetry off."""

import os
from collections.abc import Mapping
from typing import Any


def import_onnxruntime() -> Any:
    # onnxruntime reports usage unless this is set before it is first imported.
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"
    import onnxruntime

    onnxruntime.disable_telemetry_events()
    return onnxruntime


def start_session(model: bytes, weights: Mapping[str, Any] | None = None) -> Any:
    """`weights` are the arrays that the model's file leaves out."""
    onnxruntime = import_onnxruntime()
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = options.inter_op_num_threads = 1
    options.enable_mem_pattern = False  # it would keep a plan for every sentence length
    if weights:
        values = list(map(onnxruntime.OrtValue.ortvalue_from_numpy, weights.values()))
        options.add_external_initializers(list(weights), values)
    return onnxruntime.InferenceSession(model, options, providers=["CPUExecutionProvider"])
