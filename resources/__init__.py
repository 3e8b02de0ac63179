"""Files that ship with Mootmap."""

from pathlib import Path

FOLDER = Path(__file__).parent
ICONS = FOLDER / "icons"
SAMPLES = FOLDER / "samples"
WEIGHTS = FOLDER / "weights"
