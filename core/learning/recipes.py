"""The settings of a full retraining."""

from dataclasses import dataclass

from mootmap.core.models.catalog import DEFAULT_WRITER
from mootmap.core.models.versions import END_TO_END, STAGED


@dataclass(frozen=True)
class Recipe:
    engine: str = STAGED
    base: str = DEFAULT_WRITER.name
    """A name on Hugging Face, or a folder. From here to `length`, for the end-to-end model only."""
    four_bit: bool | None = None
    """QLoRA: NF4 with double quantization. None means wherever there is a CUDA GPU."""
    rank: int = 16
    alpha: int = 32
    dropout: float = 0.0
    batch: int = 1
    length: int = 7000
    epochs: int = 2
    patience: int = 2
    rates: tuple[float, ...] = (1e-4,)
    decays: tuple[float, ...] = (1e-2,)
    """Every rate is tried with every weight decay, and the lowest validation loss wins."""


PRESETS = {
    STAGED: Recipe(),
    END_TO_END: Recipe(END_TO_END, epochs=3, rates=(3e-4,)),
    "paper": Recipe(
        END_TO_END,
        "meta-llama/Meta-Llama-3-8B",
        four_bit=True,
        rank=64,
        alpha=16,
        dropout=0.1,
        batch=2,
        length=7000,
        epochs=8,
        patience=2,
        rates=(1e-4, 1e-5),
        decays=(1e-2, 1e-3, 1e-4),
    ),
}
