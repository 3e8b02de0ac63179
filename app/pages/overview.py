"""The first questions about a debate. Every figure leads to its comments."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QFrame, QGridLayout, QPushButton, QScrollArea, QSizePolicy, QWidget

from mootmap.app import wording
from mootmap.app.background import Background
from mootmap.app.dialogs.spot_check import SpotCheckDialog
from mootmap.app.grouper import Grouper
from mootmap.app.highlights import Point
from mootmap.app.pages.overview_content import Content
from mootmap.app.pages.page import Page
from mootmap.app.profiler import Profiler
from mootmap.app.tree.shapes import draw_box
from mootmap.app.widgets import Item, button, card, column, holding, label, named, row
from mootmap.app.workspace import Workspace
from mootmap.core.analysis.overview import Figure
from mootmap.core.analysis.sampling import SAMPLE, SpotCheck
from mootmap.core.discussion import SIDES, Standing
from mootmap.core.reshaping import holders
from mootmap.core.text import counted, shorten

FEW_NODES = 1000
"""With more, the figures are worked out beside the window."""


class _Link(QPushButton):
    """A button whose labels wrap."""

    def __init__(self, headline: str, details: str, style: str = "", colour: str = "") -> None:
        super().__init__()
        self.setObjectName("link")
        self.setAccessibleName(f"{headline}. {details}")
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        first = label(shorten(headline, 240), style, wrap=True)
        first.setStyleSheet(f"color: {colour}" * bool(colour))
        self._content = column(first, label(details, "note", wrap=True), None, margin=6, spacing=1)
        self.setLayout(self._content)
        policy = QSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        policy.setHeightForWidth(True)
        self.setSizePolicy(policy)


class _Bar(QWidget):
    def __init__(self, parts: list[tuple[int, str]]) -> None:
        super().__init__()
        self._parts = [part for part in parts if part[0]]
        self.setFixedHeight(12)

    def paintEvent(self, event: QPaintEvent) -> None:
        left, total = 0.0, sum(size for size, _ in self._parts)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for size, colour in self._parts:
                width = self.width() * size / total
                draw_box(painter, QRectF(left, 0, max(width - 2, 1), 12), colour, radius=3)
                left += width


class OverviewPage(Page):
    shows_nodes = False

    def __init__(self, workspace: Workspace, grouper: Grouper, profiler: Profiler) -> None:
        super().__init__(workspace, "Overview")
        self._grouper, self._profiler = grouper, profiler
        self._scroll = named(QScrollArea(widgetResizable=True), "Overview")
        self._scroll.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setLayout(column(self._scroll))
        self.setFocusProxy(self._scroll)
        self.background, self._shown_thread = Background(self), ""
        self.background.done.connect(self._show)
        grouper.changed.connect(self.invalidate)
        profiler.changed.connect(self.invalidate)

    def refresh(self) -> None:
        view = self.workspace.view
        work = partial(Content, view, self._grouper.groups() or {}, self._profiler.model())
        if len(view.shown.nodes) < FEW_NODES:
            self._show(work())
        else:
            self._scroll.setEnabled(self._shown_thread == view.thread.id)
            self.background.run(work)

    def _show(self, found: Content) -> None:
        if found.view.thread.id != self.workspace.thread.id:
            return
        self._content, self._shown_thread = found, found.view.thread.id
        self._scroll.setEnabled(True)
        content = column(
            row((self._balance(), 3), (self._estimate(), 2), spacing=12),
            row(*((self._main_points(side), 1) for side in SIDES), spacing=12),
            *self._quality(),
            row((self._contested(), 1), (self._unanswered(), 1), spacing=12),
            None,
            margin=12,
            spacing=12,
        )
        top = self._scroll.verticalScrollBar().value()
        if old := self._scroll.takeWidget():
            old.setParent(self)  # One of its buttons may be what led here.
            old.deleteLater()
        self._scroll.setWidget(holding(content, "page"))
        self._scroll.verticalScrollBar().setValue(top)

    def _link(
        self, title: str, nodes: Sequence[str], headline: str, *details: str, **look: str
    ) -> _Link:
        link = _Link(headline, " · ".join(filter(None, details)), **look)
        link.clicked.connect(partial(self._list, title, nodes))
        link.setEnabled(bool(nodes))
        return link

    def _list(self, title: str, nodes: Sequence[str]) -> None:
        self.workspace.list_nodes(title, nodes)

    def _point(self, title: str, text: str, figure: Figure, *details: str) -> _Link:
        return self._link(title, figure.nodes, text, *details, self._content.basis(figure))

    def _balance(self) -> QFrame:
        theme, balance = self.workspace.theme, self._content.balance
        sides = [
            self._link(
                standing,
                figure.nodes,
                f"{figure.comments:,} {standing.lower()}",
                f"by {counted(figure.people, 'person', 'people')}" * bool(figure.people),
                self._content.basis(figure),
                style="number",
                colour=theme.of_standing(standing),
            )
            for standing, figure in balance.items()
            if standing is not Standing.NO_TEXT
        ]
        people = [
            self._point(
                camp,
                f"{counted(figure.people, 'person', 'people')} {camp.lower()}",
                figure,
                counted(figure.comments, "comment"),
            )
            for camp, figure in self._content.people.items()
        ]
        bar = _Bar(
            [
                (figure.comments, theme.of_standing(s))
                for s, figure in balance.items()
                if s is not Standing.NO_TEXT
            ]
        )
        remark = "" if people else " It names no authors, so people cannot be counted."
        note = (
            f"{wording.coverage(self.workspace.view)}{remark} Counts show who spoke, not who is "
            f"right."
        )
        return _section(
            "How the sides balance",
            bar,
            row(*sides, spacing=0),
            row(*people, spacing=0),
            label(note, "note", wrap=True),
        )

    def _estimate(self) -> QFrame:
        check = SpotCheck(self.workspace.project, self.workspace.thread.id)
        done, size, shares = len(check.checked), len(check.order), check.shares()
        holder = holders(self.workspace.graph)
        links: list[Item] = [
            self._link(
                f"Checked as {side.lower()}",
                [holder[i] for i in check.checked if check.labels[i] == side],
                f"{side}: {share.estimate:.0%} ({share.low:.0%} to {share.high:.0%})",
                f"the model alone says {share.model:.0%}"
                * self.workspace.project.is_parsed(self.workspace.thread.id)
                * (not self.workspace.project.is_blind),
                style="title",
            )
            for side, share in shares.items()
        ]
        note = (
            f"Shares of the file’s {counted(size, 'comment')}, with 95% intervals, corrected "
            f"by {done:,} checked at random."
            if shares
            else (
                "The model’s counts have errors. Label a random sample, and each side’s share is "
                "corrected for them, with a 95% interval."
            )
        )
        batch = min(SAMPLE - done % SAMPLE, size - done)
        self.check = button(
            f"Check {batch} {'more' if done else 'at random'}…" if batch else "All are checked",
            self.spot_check,
            "" if shares else "primary",
        )
        self.check.setEnabled(bool(batch))
        return _section(
            "A figure fit to quote",
            *links,
            label(note, "note" if shares else "muted", wrap=True),
            row(self.check, None),
        )

    def spot_check(self) -> None:
        SpotCheckDialog(self, self.workspace).ask()

    def _points(self, points: list[Point]) -> list[_Link]:
        return [self._link(shorten(p.text, 40), p.nodes, p.text, p.details) for p in points]

    def _main_points(self, side: Standing) -> QFrame:
        links = self._points(self._content.main_points[side])
        return _section(
            f"Main points {side.lower()}", *links, colour=self.workspace.theme.of_standing(side)
        )

    def _quality(self) -> list[Item]:
        if not self._content.view.assessments:
            return []
        return [row(*((self._strongest(side), 1) for side in SIDES), spacing=12), self._topics()]

    def _strongest(self, side: Standing) -> QFrame:
        items: list[Item] = []
        for point, rebuttal in self._content.strongest[side]:
            items += self._points([point])
            if rebuttal:
                items.append(
                    row(
                        24,
                        *self._points(
                            [replace(rebuttal, details=f"Best rebuttal · {rebuttal.details}")]
                        ),
                    )
                )
        if items:
            every = self._content.balance[side]
            items.append(
                link := self._point(side, f"All {every.comments:,}, strongest first…", every)
            )
            link.clicked.connect(lambda: self.workspace.sort_by_quality(True))
            items.append(
                label(
                    "A model’s guess at how well each is put, not at who is right.",
                    "note",
                    wrap=True,
                )
            )
        return _section(
            f"Strongest arguments {side.lower()}",
            *items,
            colour=self.workspace.theme.of_standing(side),
        )

    def _topics(self) -> QFrame:
        theme, grid = self.workspace.theme, QGridLayout()
        total = len(self._content.view.assessments)
        for place, (name, nodes) in enumerate(self._content.topics):
            bar = _Bar([(len(nodes), theme.accent), (total - len(nodes), theme.border)])
            link = self._link(name, nodes, name, f"{len(nodes):,} of {total:,}")
            grid.addLayout(column(link, row(6, bar, 12), spacing=0), *divmod(place, 4))
        for place in range(4):
            grid.setColumnStretch(place, 1)
        note = "By keywords, model-written unless you edit them in the Quality menu."
        return _section("Topic profile", grid, 4, label(note, "note", wrap=True))

    def _contested(self) -> QFrame:
        return _section("Most contested", *self._points(self._content.contested))

    def _unanswered(self) -> QFrame:
        links, every = self._points(self._content.unanswered), self._content.every_unanswered
        if len(every.nodes) > len(links):
            links.append(self._point("Unanswered attacks", f"All {wording.size(every)}…", every))
        return _section("Attacks that nobody answered", *links)


def _section(title: str, *items: Item, colour: str = "") -> QFrame:
    heading = label(title, "title")
    heading.setStyleSheet(f"color: {colour}" * bool(colour))
    return card(heading, 2, *items or [label("None.", "muted")], None, spacing=3)
