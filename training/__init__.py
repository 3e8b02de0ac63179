"""Fine-tuning, and running a model through transformers. It needs the `train` extra."""

import logging
import os
import sys

# transformers and bitsandbytes would otherwise fetch code from the hub, and run it.
os.environ["USE_HUB_KERNELS"] = "NO"
sys.modules.setdefault("kernels", None)  # type: ignore[arg-type]
logging.getLogger("bitsandbytes").setLevel(logging.ERROR)  # It warns of the missing kernel.
os.environ["HF_HUB_DISABLE_TELEMETRY"] = "1"
os.environ.setdefault("HF_HUB_DISABLE_PROGRESS_BARS", "1")
