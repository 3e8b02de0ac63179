"""The Learn menu's commands. Their modules load on first use, since they need numpy and more."""

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from mootmap.app.actions import Command, is_idle
from mootmap.app.dialogs.target import choose_target
from mootmap.core.errors import MootmapError

if TYPE_CHECKING:
    from mootmap.app.window import Window
    from mootmap.core.learning.lessons import Lesson
    from mootmap.core.learning.outcome import Outcome
    from mootmap.core.models.versions import Version


def _lessons(window: "Window") -> list["Lesson"]:
    from mootmap.core.learning import lessons

    if not (found := lessons.from_project(window.workspace.project)):
        raise MootmapError(lessons.NOTHING)
    return found


def learn_quickly(window: "Window") -> None:
    from mootmap.core.learning import quick
    from mootmap.core.models import catalog

    taught = _lessons(window)
    if catalog.Models.chosen().downloads():
        raise MootmapError("Learning refits the default model, so parse once with that first.")
    window.bench.learner.start(partial(_conclude, window), quick.learn, taught, True)


def retrain(window: "Window") -> None:
    from mootmap.app.dialogs.retraining import RetrainDialog, TrainingMonitor
    from mootmap.core.learning import runs

    dialog, learner = RetrainDialog(window, _lessons(window)), window.bench.learner
    if dialog.ask():
        run = dialog.run()
        TrainingMonitor(window.bench, learner, window.workspace.theme).show()
        learner.start(partial(_conclude, window), runs.retrain, run, False, True)


def _conclude(window: "Window", outcome: "Outcome") -> None:
    version = outcome.version
    if outcome.comparison.is_better:
        _use(window, version, version.engine, str(outcome))
    else:
        use = partial(window.attempt, partial(_use, window, version, version.engine))
        window.banner.say(str(outcome), remedy=("Use it anyway", use))


def _use(window: "Window", version: "Version | None", engine: str, message: str = "") -> None:
    from mootmap.core.models import versions

    back = partial(window.attempt, partial(_use, window, versions.default(engine), engine))
    message = (
        message or f"The default is now {version.id if version else 'the base with no adapter'}."
    )
    say = partial(window.banner.say, message, remedy=("Go back", back))
    window.bench.learner.use(version, engine, window.parsing.options, say)


def choose_version(window: "Window") -> None:
    from mootmap.app.dialogs.versions import VersionsDialog

    dialog = VersionsDialog(window, window.settings)
    if dialog.ask():
        _use(window, dialog.chosen, dialog.chosen.engine)


def export_training_data(window: "Window") -> None:
    from mootmap.app import reading
    from mootmap.app.dialogs.training_data import TrainingDataDialog
    from mootmap.core.learning import release, splits

    taught, dialog, project = _lessons(window), TrainingDataDialog(window), window.workspace.project
    if not dialog.ask():
        return
    suffix, name = dialog.form.currentData(), dialog.test_set.text().strip()
    test_set = reading.read(Path(name).expanduser()) if name else None
    if path := choose_target(
        window, window.settings, "Export", f"{project.path.stem} corpus", suffix
    ):
        if suffix:
            account = release.write_training_file(splits.apart_from(taught, test_set or ()), path)
        else:
            account = release.write_release(taught, project.log.edits, path, test_set)
        window.banner.say(f"Exported to {path}. {account}")


def _can_learn(window: "Window") -> bool:
    return (
        is_idle(window)
        and not window.bench.learner.is_running
        and not window.workspace.project.is_blind
    )


MENU: list[Command | None] = [
    Command("learn", "Learn from the corrections", "Ctrl+Shift+L", learn_quickly, _can_learn),
    Command("retrain", "Retrain…", "", retrain, _can_learn),
    Command("versions", "Model versions…", "", choose_version, _can_learn),
    None,
    Command("training-data", "Export training data…", "", export_training_data, _can_learn),
]
