"""Opens an ONNX model on the processor."""

import os
from pathlib import Path
from typing import Any

from mootmap.core.errors import ModelError
from mootmap.core.models.cpu import cores

DAMAGED = "damaged; run `mootmap models remove` to fetch it afresh"


def open_session(path: Path, threads: int | None = None) -> Any:
    # onnxruntime reports to its maker unless this is set before it loads (its Privacy.md).
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"
    import onnxruntime

    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = threads or cores()
    options.add_session_config_entry("session.force_spinning_stop", "1")  # llama.cpp runs next.
    try:
        return onnxruntime.InferenceSession(path, options, providers=["CPUExecutionProvider"])
    except Exception as error:  # onnxruntime's errors share no narrower base
        raise ModelError(f"{path}: {DAMAGED}") from error
