import json
import os
from pathlib import Path

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
os.environ["USE_HUB_KERNELS"] = "NO"

import platformdirs
import pytest
from builders import predicted_project
from hypothesis import HealthCheck, settings

import mootmap
from mootmap.app.main import new_window
from mootmap.core.models import catalog

SMALL_MODEL = "HuggingFaceTB/SmolLM2-135M-Instruct"
MODEL_HOME = Path(platformdirs.user_cache_dir("mootmap-tests"))
"""Downloads are kept here between runs."""

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    max_examples=60,
    database=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("MOOTMAP_HOME", str(tmp_path / "home"))
    (tmp_path / "home").mkdir()
    return tmp_path / "home"


def fetched(model):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("MOOTMAP_HOME", str(MODEL_HOME))
        return mootmap.model_path(mootmap.Options(model))


@pytest.fixture(scope="session")
def small_gguf():
    """Beside it lie the safetensors that it was made from."""
    return fetched(SMALL_MODEL)


@pytest.fixture(scope="session")
def default_gguf():
    return fetched(None)


@pytest.fixture
def default_models(default_gguf, home):
    (home / "models").symlink_to(MODEL_HOME / "models")
    return catalog.Models.chosen()


@pytest.fixture
def read(tmp_path):
    """Saves text, bytes or a JSON value under a name, and reads the file."""

    def read(content, name="bins.csv", **choices):
        content = content if isinstance(content, str | bytes) else json.dumps(content)
        path = tmp_path / name
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return mootmap.read(path, choices=mootmap.Choices(**choices))

    return read


@pytest.fixture
def window(qtbot):
    window = new_window()
    qtbot.addWidget(window)
    window.activateWindow()
    qtbot.waitUntil(window.isActiveWindow)
    return window


@pytest.fixture
def path(tmp_path):
    return tmp_path / "bins.mootmap"


@pytest.fixture
def opened(window, path, qtbot):
    """Gold is +T -1 -2 +T, and the prediction +T +1 -1 +T."""
    predicted_project(path).close()
    window.open(path)
    qtbot.waitUntil(lambda: window.bench.tree._is_painted)
    qtbot.wait(30)
    return window
