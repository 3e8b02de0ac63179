"""The page for one open project: it places the panels and joins them up."""

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtWidgets import QSizePolicy, QSplitter, QStackedWidget, QTabBar, QWidget

from mootmap.app import wording
from mootmap.app.assessor import Assessor
from mootmap.app.corrector import Corrector
from mootmap.app.grouper import Grouper
from mootmap.app.learner import Learner
from mootmap.app.pages import PAGES
from mootmap.app.pages.dashboard import DashboardPage
from mootmap.app.pages.icicle import Icicle
from mootmap.app.pages.outline import Outline
from mootmap.app.pages.overview import OverviewPage
from mootmap.app.pages.page import Page
from mootmap.app.pages.points import Points
from mootmap.app.pages.review import ReviewPage
from mootmap.app.panels.breadcrumbs import Breadcrumbs
from mootmap.app.panels.filter_bar import FilterBar
from mootmap.app.panels.inspector import Inspector
from mootmap.app.panels.scores import ScoresPanel
from mootmap.app.panels.thread_list import ThreadList
from mootmap.app.parse_runner import ParseRunner
from mootmap.app.profiler import Profiler
from mootmap.app.theme import Theme
from mootmap.app.tree.view import TreeView
from mootmap.app.widgets import ElidedLabel, button, column, holding, label, named, row
from mootmap.app.workspace import Workspace
from mootmap.core.analysis.filters import Filter
from mootmap.core.store.project import Project


class Workbench(QWidget):
    page_changed = Signal()

    def __init__(self, project: Project, theme: Theme) -> None:
        super().__init__()
        self.workspace = workspace = Workspace(project, theme, self)
        self.runner, self.grouper = ParseRunner(workspace), Grouper(workspace)
        self.learner = Learner(workspace, self.runner)
        self.assessor, self.profiler = (
            Assessor(workspace, self.runner, self.learner),
            Profiler(workspace),
        )
        self.threads, self.scores = ThreadList(workspace), ScoresPanel(workspace, self)
        self.inspector = Inspector(workspace)
        self.tree, self.outline, self.icicle = (
            TreeView(workspace),
            Outline(workspace),
            Icicle(workspace),
        )
        self.overview, self.points = (
            OverviewPage(workspace, self.grouper, self.profiler),
            Points(workspace, self.grouper),
        )
        self.review, self.dashboard = ReviewPage(workspace), DashboardPage(workspace)
        self.pages: list[Page] = [
            self.tree,
            self.outline,
            self.icicle,
            self.overview,
            self.points,
            self.review,
            self.dashboard,
        ]
        self.tabs = named(
            QTabBar(drawBase=False, expanding=False, usesScrollButtons=False), "Views"
        )
        self.tabs.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self._stack = QStackedWidget()
        for name, page in zip(PAGES, self.pages, strict=True):
            self.tabs.addTab(name)
            self._stack.addWidget(page)
        self.crumbs, self.filters = Breadcrumbs(workspace), FilterBar(workspace)
        self.filter_button = button("Filter", self._toggle_filters, "small")
        self.filter_button.setCheckable(True)
        self._topic, self.tally = ElidedLabel(style="title"), ElidedLabel(style="muted")
        self._provenance = label(style="muted")
        self._place_panels()
        self._connect()
        self._show_header()
        self._show_page()

    def _place_panels(self) -> None:
        about = column(8, self._topic, row((self.tally, 1), self._provenance), spacing=2)
        views = row(4, self.tabs, (holding(row(self.crumbs)), 1), self.filter_button, 10, spacing=6)
        header = holding(column(row(13, (about, 1), 13, spacing=0), views, spacing=0), "header")
        side = _split(Qt.Orientation.Vertical, (self.threads, 400), (self.scores, 380), growing=0)
        centre = holding(column(header, self.filters, (self._stack, 1), spacing=0))
        main = _split(Qt.Orientation.Vertical, (centre, 600), (self.inspector, 176), growing=0)
        self.setLayout(row(_split(Qt.Orientation.Horizontal, (side, 280), (main, 1100), growing=1)))

    def _connect(self) -> None:
        workspace = self.workspace
        for page in (self.tree, self.outline):
            page.edit_requested.connect(self.inspector.editor.edit)
        for box in (self.inspector.editor, self.inspector.note):
            box.done.connect(lambda: self.page.setFocus())
        settled = QTimer(self, interval=200, singleShot=True)
        settled.timeout.connect(self._focus_parse)
        self.tree.looked_elsewhere.connect(settled.start)
        workspace.thread_changed.connect(settled.start)
        self.runner.model_ready.connect(self._focus_parse)
        self.tabs.currentChanged.connect(self._show_page)
        workspace.thread_changed.connect(self._show_header)
        workspace.graph_changed.connect(self._show_header)
        workspace.display_changed.connect(self._show_filters)
        workspace.listing_requested.connect(lambda: self.show_page("Outline"))

    @property
    def page(self) -> Page:
        return self.pages[self.tabs.currentIndex()]

    @property
    def editing(self) -> Inspector | ReviewPage:
        """Whichever holds the summary and note boxes now."""
        return self.review if self.page is self.review else self.inspector

    @property
    def corrector(self) -> Corrector:
        return Corrector(self)

    def show_page(self, name: str) -> None:
        self.tabs.setCurrentIndex(PAGES.index(name))
        self.page.setFocus()

    def shut(self) -> None:
        self.workspace.leaving.emit()
        self.runner.cancel()
        self.learner.cancel()
        for worker in (
            self.scores.background,
            self.dashboard.background,
            self.overview.background,
            self.grouper,
            self.profiler,
            self.assessor,
        ):
            worker.stop()
        self.workspace.project.close()

    def _show_page(self) -> None:
        self.workspace.leaving.emit()
        page = self.page
        for other in self.pages:  # Or else the largest page would set the least size of all.
            other.setSizePolicy(
                *[QSizePolicy.Policy.Preferred if other is page else QSizePolicy.Policy.Ignored] * 2
            )
        self.inspector.setVisible(page.shows_nodes and page is not self.review)
        self._show_filters()
        self._stack.setCurrentWidget(page)
        if not self.tabs.hasFocus():
            page.setFocus()
        self.page_changed.emit()

    def _toggle_filters(self) -> None:
        if not self.filter_button.isChecked():
            self.workspace.set_filter(Filter())
        self._show_filters()

    def _show_filters(self) -> None:
        """A filter is never at work unseen."""
        applies = self.page in (self.tree, self.outline, self.icicle)
        if self.workspace.lens.filter != Filter():
            self.filter_button.setChecked(True)
        self.filter_button.setVisible(applies)
        self.crumbs.setVisible(applies)
        self.filters.setVisible(applies and self.filter_button.isChecked())

    def _focus_parse(self) -> None:
        if self.runner.is_running:
            in_view = self.tree.in_view() if self.page is self.tree else self.workspace.selection
            self.runner.focus(self.workspace.thread.id, in_view)

    def _show_header(self) -> None:
        view, is_blind = self.workspace.view, self.workspace.project.is_blind
        self._topic.setText(view.shown.topic)
        self.tally.setText(wording.tally(view))
        self._provenance.setText(
            "Blind: only your own decisions show" if is_blind else wording.provenance(view.shown)
        )
        self.tabs.setTabEnabled(PAGES.index("Dashboard"), not is_blind)
        self._show_filters()


def _split(orientation: Qt.Orientation, *panels: tuple[QWidget, int], growing: int) -> QSplitter:
    splitter = QSplitter(orientation, childrenCollapsible=False, handleWidth=1)
    for panel, _ in panels:
        splitter.addWidget(panel)
    splitter.setStretchFactor(growing, 1)
    splitter.setSizes([size for _, size in panels])
    return splitter
