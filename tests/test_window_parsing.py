"""The window with real models, in real child processes."""

import psutil
import pytest
from builders import CARS, WEEK, links
from driving import answering, run
from local_hub import serving

from mootmap.app.cli import main
from mootmap.app.settings import Settings

MINUTES = 300_000


@pytest.fixture
def week(window, small_gguf):
    Settings().set("model", str(small_gguf))
    window.open(WEEK)
    return window


def finish(qtbot, window):
    qtbot.waitUntil(lambda: not window.bench.runner.is_running, timeout=MINUTES)


def first_tree(qtbot, window):
    with qtbot.waitSignal(window.bench.runner.model_ready, timeout=MINUTES):
        run(window, "parse")


def model_processes():
    return [
        child for child in psutil.Process().children() if "serve()" in " ".join(child.cmdline())
    ]


def test_the_tree_comes_first_and_edits_outlast_the_parse(week, qtbot):
    workspace = week.workspace
    workspace.select("2")
    run(week, "none")
    first_tree(qtbot, week)
    assert week.parsing.bar.isVisible()
    assert len(workspace.graph.nodes) == 10
    assert not workspace.graph.is_complete
    workspace.select("10")
    run(week, "supports")
    finish(qtbot, week)
    assert workspace.graph.is_complete
    assert [links(workspace.graph).split()[i][0] for i in (1, 9)] == ["?", "+"]
    assert not week.parsing.isVisible()
    assert week.banner.isVisible()
    assert "relation model is not installed" in week.banner.message.text()
    qtbot.waitUntil(lambda: week.bench.scores.curve is not None, timeout=MINUTES)


def test_cancel_ends_the_process_and_the_next_parse_resumes(week, qtbot):
    def done():
        project = week.workspace.project
        graph = project.unfinished_prediction("four-day-week") or project.prediction(
            "four-day-week"
        )
        return sum(node.is_complete for node in graph.nodes.values())

    first_tree(qtbot, week)
    qtbot.waitUntil(lambda: done() > 0, timeout=MINUTES)
    week.parsing.cancel.click()
    kept = done()
    assert kept < 10
    assert not model_processes()
    first_tree(qtbot, week)
    assert done() >= kept
    finish(qtbot, week)
    assert done() == 10


def test_a_dead_model_process_is_a_message_and_the_app_carries_on(week, qtbot):
    first_tree(qtbot, week)
    model_processes()[0].kill()
    finish(qtbot, week)
    assert "The model process stopped" in week.banner.message.text()
    run(week, "parse")
    finish(qtbot, week)
    assert week.workspace.graph.is_complete


@pytest.mark.parametrize(("size", "cause"), [(None, "no such model"), (3_000_000, "damaged")])
def test_a_missing_or_damaged_model_offers_another(week, qtbot, small_gguf, tmp_path, size, cause):
    def choose_good(dialog):
        dialog.path.setText(str(small_gguf))
        dialog.ok.click()

    if size:
        (tmp_path / "bad.gguf").write_bytes(small_gguf.read_bytes()[:size])
    Settings().set("model", str(tmp_path / "bad.gguf"))
    run(week, "parse")
    finish(qtbot, week)
    assert f"bad.gguf: {cause}" in week.banner.message.text()
    assert week.workspace.graph.is_complete  # Still the reference graph.
    answering(choose_good)
    week.banner.remedy.click()
    assert Settings().get("model") == str(small_gguf)


def test_the_first_parse_asks_once_and_its_download_resumes(
    window, qtbot, default_gguf, monkeypatch, home
):
    window.open(CARS)
    with serving(default_gguf.parent.parent, monkeypatch) as hub:
        answering(lambda dialog: dialog.reject())
        run(window, "parse")
        assert not window.bench.runner.is_running
        assert not hub.requests
        hub.stall_after = 50_000_000
        asked = answering(lambda dialog: dialog.ok.click())
        run(window, "parse")
        qtbot.waitUntil(lambda: window.parsing.bar.value() >= 40, timeout=MINUTES)
        assert "Downloading" in window.parsing.task.text()
        window.parsing.cancel.click()
        hub.stall_after = None
        run(window, "parse")
        finish(qtbot, window)
        assert asked == ["ModelDialog"]
        assert max(start for _, start in hub.requests) >= 40_000_000
        assert window.workspace.project.is_parsed("town-centre-cars")
        hub.requests.clear()
        run(window, "parse")
        finish(qtbot, window)
        assert not hub.requests
    main(["models", "remove"])
    assert not list(home.glob("models/*"))
