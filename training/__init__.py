"""Fine-tuning, and running a model through transformers. It needs the `train` extra."""

import os

os.environ["USE_HUB_KERNELS"] = "NO"  # transformers would otherwise fetch code from the hub.
os.environ["HF_HUB_DISABLE_TELEMETRY"] = "1"
