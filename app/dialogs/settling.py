"""One disagreement at a time, with people's choices side by side."""

from collections import Counter
from contextlib import suppress
from functools import partial

from PySide6.QtWidgets import QScrollArea, QWidget

from mootmap.app import wording
from mootmap.app.dialogs.aggregation import method_box
from mootmap.app.dialogs.dialog import Dialog
from mootmap.app.panels.text_boxes import Reading
from mootmap.app.waiting import wait_for
from mootmap.app.widgets import ElidedLabel, card, holding, keyed, label, named, row
from mootmap.app.workspace import Workspace
from mootmap.core.discussion import Discussion
from mootmap.core.errors import Cancelled, MootmapError
from mootmap.core.graph import Link
from mootmap.core.teams.adjudication import Adjudicator, Disagreement, Option
from mootmap.core.teams.decisions import Decisions
from mootmap.core.teams.handing_out import team
from mootmap.core.teams.methods import DEFAULT, Kind
from mootmap.core.teams.shapes import Shape
from mootmap.core.text import counted, shorten
from mootmap.core.thread import Thread

KEYED = 9


class SettlingDialog(Dialog):
    def __init__(self, parent: QWidget, workspace: Workspace) -> None:
        super().__init__(parent)
        self._workspace, project = workspace, workspace.project
        self._adjudicator = Adjudicator(project, DEFAULT)
        self._open = {i: self._adjudicator.disagreements(i) for i in project.threads}
        self._skipped: dict[tuple[str, str], int] = {}
        self._settled: list[tuple[str, int]] = []
        """The thread of each settlement here, and how many actions it took."""
        self.count, self._heading = ElidedLabel(style="muted"), ElidedLabel(style="heading")
        self.comment, self.method = Reading("The comment in dispute"), method_box()
        self._options = named(QScrollArea(widgetResizable=True), "Choices")
        self.proposal = keyed("Take the proposal", "Return", lambda: self._choose(0), "primary")
        self.back = keyed("Back", "Backspace", self._take_back)
        self._lay_out(
            "Settle disagreements",
            "Stop for now",
            row((self.count, 1), label("Proposals by", "muted"), self.method),
            self._heading,
            (self.comment, 2),
            (self._options, 5),
            row(self.proposal, keyed("Skip", "Space", self._skip), None, self.back),
            cancel="",
        )
        self.ok.setObjectName("")
        self.ok.setDefault(False)
        self.ok.setAutoDefault(False)
        self.resize(1040, 620)
        self.method.activated.connect(self._change_method)
        self._has_questions = bool(self.left)
        self._advance()

    @property
    def left(self) -> list[Disagreement]:
        return [each for found in self._open.values() for each in found]

    def conclude(self) -> tuple[str, list[str]]:
        """What came of it, and the settled threads that only a person may sign off."""
        project, judge = self._workspace.project, self._adjudicator
        handed_out = {i for ids in team(project).values() for i in ids}
        touched = {thread for thread, _ in self._settled}
        gold = {thread for thread, actions in self._settled if actions > 1}
        gold |= {i for i in handed_out if not self._open[i] and judge.conclude(i)}
        self._workspace.announce(gold)
        held = {i: why for i in touched if not self._open[i] and (why := judge.hindrance(i))}
        said = [f"{counted(len(self.left), 'disagreement')} left."]
        said += [f"{counted(len(gold), 'thread')} became gold."] * bool(gold)
        said += [
            f"Not made gold: {counted(n, 'thread')} with {why}."
            for why, n in Counter(held.values()).items()
        ]
        return " ".join(said), list(held)

    def _choose(self, place: int) -> None:
        asked, workspace = self.asked, self._workspace
        try:
            is_gold = self._adjudicator.settle(asked, asked.options[place])
        except MootmapError as error:
            workspace.failed.emit(error)
            self.reject()
        else:
            self._settled.append((asked.thread, 1 + is_gold))
            self._reread(asked.thread)

    def _take_back(self) -> None:
        thread_id, actions = self._settled.pop()
        for _ in range(actions):
            self._workspace.undo()
        self._reread(thread_id)

    def _reread(self, thread_id: str) -> None:
        self._workspace.announce([thread_id])
        self._open[thread_id] = self._adjudicator.disagreements(thread_id)
        self._advance()

    def _skip(self) -> None:
        self._skipped[self.asked.thread, self.asked.node] = (
            max(self._skipped.values(), default=0) + 1
        )
        self._advance()

    def _change_method(self) -> None:
        project = self._workspace.project
        work = partial(Decisions.of(project).aggregated, Kind.LINK, self.method.currentData())
        with suppress(Cancelled):
            chances = wait_for(self, "Aggregating…", lambda _: work())
            self._adjudicator = Adjudicator(project, chances=chances)
            self._open = {i: self._adjudicator.disagreements(i) for i in self._open}
            self._advance()

    def _advance(self) -> None:
        if not (left := self.left):
            self.accept()
            return
        self.asked = asked = min(left, key=lambda d: self._skipped.get((d.thread, d.node), 0))
        view = self._workspace.project.view(asked.thread)
        self.count.setText(f"{len(left):,} left · {view.shown.topic}")
        is_node = asked.node in view.shown.nodes and not isinstance(asked.options[0].value, Shape)
        comment = (view.texts if is_node else view.thread).by_id.get(asked.node)
        self._heading.setText(
            wording.joined(
                "COMMENT",
                f"#{view.texts.numbers.get(asked.node, '')}",
                comment.author if comment else None,
            )
        )
        self.comment.show_text(comment.text if comment else "")
        if old := self._options.takeWidget():
            old.setParent(self)  # One of its buttons may be what led here.
            old.deleteLater()
        cards = [
            (self._card(view, place, option), 1)
            for place, option in enumerate(asked.options[:KEYED])
        ]
        self._options.setWidget(holding(row(*cards, spacing=12)))
        self.back.setEnabled(bool(self._settled))

    def _card(self, view: Discussion, place: int, option: Option) -> QWidget:
        title, text = _describe(view, option)
        reading = Reading(title)
        reading.show_text(text)
        reading.setFixedHeight(150)
        standing = "" if place else "A TIE" if self.asked.is_tie else "PROPOSED"
        choose = keyed("Choose", str(place + 1), partial(self._choose, place))
        choose.setEnabled(not option.obstacle)
        frame = card(
            row(label(wording.joined(standing, f"{option.chance:.0%}"), "heading"), None, choose),
            label(title, "title", wrap=True),
            label(
                shorten(", ".join(option.people) or "Nobody chose this", 200), "muted", wrap=True
            ),
            label(option.obstacle, "gold", wrap=True),
            reading,
            None,
        )
        frame.setMinimumWidth(220)
        return frame


def _describe(view: Discussion, option: Option) -> tuple[str, str]:
    value = option.value
    if isinstance(value, Shape):
        return _describe_shape(view.thread, value)
    if not isinstance(value, Link):
        return "Summary", value
    if value.parent not in view.shown.children:
        return f"{value.relation} a removed node".capitalize(), ""
    return wording.link(view, value).capitalize(), wording.full_text(view, value.parent)


def _describe_shape(thread: Thread, shape: Shape) -> tuple[str, str]:
    titles, texts = [], []
    for i in sorted({comment for comment, _ in shape.cuts}):
        cuts = sorted(offset for comment, offset in shape.cuts if comment == i)
        titles.append(f"#{thread.numbers[i]} split in {len(cuts) + 1}")
        texts += [thread.by_id[i].text[a:b] for a, b in zip([0, *cuts], [*cuts, None], strict=True)]
    for group in shape.merged:
        ids = [i for i in thread.by_id if i in group]
        titles.append(
            " + ".join(
                [f"#{thread.numbers[i]}" for i in ids] + ["a part"] * (len(group) - len(ids))
            )
            + " merged"
        )
        texts += [thread.by_id[i].text for i in ids]
    return "; ".join(titles) or "Left as it was written", "\n\n———\n\n".join(map(str.strip, texts))
