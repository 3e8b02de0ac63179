"""The commands of the Quality menu. Their modules load on first use."""

from typing import TYPE_CHECKING

from mootmap.app.actions import Command, has_node, is_idle

if TYPE_CHECKING:
    from mootmap.app.window import Window


def _score(window: "Window") -> None:
    from mootmap.app.dialogs.nodes import QuestionDialog
    from mootmap.core.models import catalog

    missing = catalog.scorer_downloads()
    text = (
        f"Scoring needs {sum(model.megabytes or 0 for model in missing)} MB from Hugging Face, "
        f"once: {', '.join(model.name for model in missing)}. Your comments stay on this computer."
    )
    if not missing or QuestionDialog(window, "Download the scorer", text, "Download").ask():
        window.bench.assessor.score_all()


def _mark_claim(window: "Window") -> None:
    from mootmap.app.dialogs.claim import MarkClaimDialog
    from mootmap.core import corrections
    from mootmap.core.quality.parts import parts_of

    view, node = window.workspace.view, window.workspace.node
    assert node
    dialog = MarkClaimDialog(window, parts_of(view, node.id))
    if dialog.ask():
        window.workspace.correct(lambda _: corrections.set_claim(view, node.id, dialog.claim))


def _rate(window: "Window") -> None:
    from mootmap.app.dialogs.rating import RatingDialog

    dialog = RatingDialog(window, window.workspace)
    window.bench.hide()  # It shows the model's scores.
    dialog.ask()
    window.bench.show()
    window.bench.page.setFocus()
    if not dialog.has_more:
        window.banner.say("You have been asked about every argument in this thread.")


def _edit_topics(window: "Window") -> None:
    from mootmap.app.dialogs.topics import TopicsDialog
    from mootmap.core.quality.topics import SETTING

    workspace = window.workspace
    dialog = TopicsDialog(window, workspace.project.setting(SETTING))
    if dialog.ask():
        workspace.project.change_setting(SETTING, dialog.text.toPlainText())
        workspace.display_changed.emit()


def _retrain(window: "Window") -> None:
    from mootmap.core.quality import retraining

    workspace, project = window.workspace, window.workspace.project

    def adopt(outcome: retraining.Retrained) -> None:
        window.bench.assessor.cancel()
        project.adjust_scorer(outcome.adjustment if outcome.is_better else [])
        workspace.announce(project.threads)
        window.banner.say(str(outcome))

    rated = retraining.ratings_in([project.view(i) for i in project.threads])
    window.bench.learner.start(adopt, retraining.retrain, rated)


def _can_score(window: "Window") -> bool:
    return (
        is_idle(window)
        and not window.bench.learner.is_running
        and not window.workspace.project.is_blind
    )


def _has_scores(window: "Window") -> bool:
    return window.has_project and bool(window.workspace.view.assessments)


MENU: list[Command | None] = [
    Command(
        "strongest-first",
        "Strongest first",
        "Ctrl+G",
        lambda w: w.workspace.sort_by_quality(not w.workspace.sorts_by_quality),
        _has_scores,
        lambda w: w.has_project and w.workspace.sorts_by_quality,
    ),
    Command(
        "size-by-quality",
        "Size by quality",
        "Ctrl+I",
        lambda w: w.workspace.size_by_quality(not w.workspace.sizes_by_quality),
        _has_scores,
        lambda w: w.has_project and w.workspace.sizes_by_quality,
    ),
    None,
    Command("score", "Score every thread", "", _score, _can_score),
    Command("topics", "Topics and keywords…", "", _edit_topics),
    None,
    Command("claim", "Mark the claim…", "K", _mark_claim, has_node),
    Command("rate", "Rate arguments…", "Ctrl+T", _rate),
    Command("retrain-scorer", "Retrain the scorer on the ratings", "", _retrain, _can_score),
]
