"""onnxruntime, on one thread and with its telemetry off."""

import os
from typing import Any


def start_session(model: bytes) -> Any:
    # onnxruntime reports usage unless this is set before it is first imported.
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"
    import onnxruntime

    onnxruntime.disable_telemetry_events()
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = options.inter_op_num_threads = 1
    options.enable_mem_pattern = False  # it would keep a plan for every sentence length
    return onnxruntime.InferenceSession(model, options, providers=["CPUExecutionProvider"])
