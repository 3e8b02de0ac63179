"""Repeated points, grouped and counted, a side to a column."""

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QTreeWidget, QTreeWidgetItem

from mootmap.app import wording
from mootmap.app.dialogs.nodes import NameDialog
from mootmap.app.grouper import Grouper
from mootmap.app.pages.page import Page
from mootmap.app.widgets import ElidedLabel, button, column, label, row, two_columns
from mootmap.app.workspace import Workspace
from mootmap.core import corrections
from mootmap.core.analysis.grouping import Group
from mootmap.core.analysis.overview import Overview
from mootmap.core.discussion import SIDES, Standing
from mootmap.core.models.catalog import EMBEDDER
from mootmap.core.text import counted, shorten
from mootmap.core.thread import unused_id

ONCE = "Points made only once"
NODE = Qt.ItemDataRole.UserRole


class Points(Page):
    def __init__(self, workspace: Workspace, grouper: Grouper) -> None:
        super().__init__(workspace, "Repeated points")
        self._grouper = grouper
        self._groups: dict[Standing, list[Group]] = {side: [] for side in SIDES}
        self._shown_thread = ""
        self.trees = {side: self._tree(side) for side in SIDES}
        self._headings = {side: label(style="title") for side in SIDES}
        self.status = ElidedLabel(style="muted")
        self.download = button(f"Download it ({EMBEDDER.megabytes} MB)", grouper.download, "small")
        self.rename, self.merge, self.split, self.reset = (
            button("Rename…", self._rename, "small"),
            button("Merge groups", self._merge, "small"),
            button("Split off…", self._split, "small"),
            button("Reset", lambda: self._file(self._members(), ""), "small"),
        )
        top = row(
            (self.status, 1),
            self.download,
            8,
            self.rename,
            self.merge,
            self.split,
            self.reset,
            spacing=5,
        )
        sides = row(
            *((column(self._headings[s], self.trees[s], spacing=4), 1) for s in SIDES), spacing=16
        )
        self.setLayout(column(top, sides, margin=12))
        self.setFocusProxy(self.trees[Standing.FOR])
        grouper.changed.connect(self.invalidate)

    def _tree(self, side: Standing) -> QTreeWidget:
        tree = two_columns(f"Points {side.lower()}", 140)
        tree.setIndentation(16)
        tree.setWordWrap(True)
        tree.setSelectionMode(QTreeWidget.SelectionMode.ExtendedSelection)
        tree.setVerticalScrollMode(QTreeWidget.ScrollMode.ScrollPerPixel)
        tree.itemExpanded.connect(lambda item: self._list_members(side, item))
        tree.itemSelectionChanged.connect(lambda: self._select(side))
        return tree

    def refresh(self) -> None:
        view, groups, has_model = (
            self.workspace.view,
            self._grouper.groups(),
            self._grouper.has_model,
        )
        self.download.setVisible(groups is not None and not has_model)
        self.status.setText(
            "Grouping…"
            if groups is None
            else "Grouped by meaning, by a model; open a group to check it."
            if has_model
            else "Only copies are grouped. Grouping by meaning needs a model."
        )
        for tree in self.trees.values():
            tree.setEnabled(groups is not None or tree.hasFocus())
        if groups is not None or self._shown_thread != view.thread.id:
            self._shown_thread, overview = view.thread.id, Overview(view)
            for side in SIDES:
                self._show_side(side, groups[side] if groups else [], overview)
        self._enable_buttons()

    def _show_side(self, side: Standing, groups: list[Group], overview: Overview) -> None:
        tree, theme = self.trees[side], self.workspace.theme
        opened = {
            g.name
            for g, item in zip(self._groups[side], _tops(tree), strict=True)
            if item.isExpanded()
        }
        points = [group for group in groups if len(group.nodes) > 1 or group.is_named]
        once = tuple(g.nodes[0] for g in groups if len(g.nodes) == 1 and not g.is_named)
        groups = points + [Group(ONCE, once, 0, False)] * bool(once)
        top, self._groups[side] = tree.verticalScrollBar().value(), groups
        total = overview.figure(i for group in groups for i in group.nodes)
        self._headings[side].setText(
            f"{side} · {counted(total.comments, 'comment')}, "
            f"{counted(len(points), 'repeated point')}"
        )
        self._headings[side].setStyleSheet(f"color: {theme.of_standing(side)}")
        with QSignalBlocker(tree):
            tree.clear()
        for group in groups:
            figure = overview.figure(group.nodes)
            copies = f"{group.copies:,} with copied text" * bool(group.copies)
            about = "\n".join(
                filter(None, (wording.short_size(figure), copies or wording.basis(figure)))
            )
            item = QTreeWidgetItem(tree, [shorten(group.name, 220), about])
            item.setForeground(1, QColor(theme.gold if group.copies else theme.muted))
            item.setChildIndicatorPolicy(QTreeWidgetItem.ChildIndicatorPolicy.ShowIndicator)
            item.setExpanded(group.name in opened)
        tree.verticalScrollBar().setValue(top)

    def _list_members(self, side: Standing, item: QTreeWidgetItem) -> None:
        view = self.workspace.view
        for i in (
            ()
            if item.childCount()
            else self._groups[side][self.trees[side].indexOfTopLevelItem(item)].nodes
        ):
            if i in view.shown.nodes:
                member = QTreeWidgetItem(
                    item, [shorten(wording.line(view, i), 220), wording.byline(view, i)]
                )
                member.setData(0, NODE, i)
                member.setForeground(1, QColor(self.workspace.theme.muted))

    def _select(self, side: Standing) -> None:
        for other, tree in self.trees.items():
            if other is not side:
                with QSignalBlocker(tree):
                    tree.clearSelection()
        self.workspace.select_all(
            self._chosen_nodes() or [g.nodes[0] for g in self._chosen_groups()[:1]]
        )
        self._enable_buttons()

    def _enable_buttons(self) -> None:
        groups = self._chosen_groups()
        self.rename.setEnabled(len(groups) == 1)
        self.merge.setEnabled(len(groups) > 1)
        self.split.setEnabled(bool(self._chosen_nodes()))
        self.reset.setEnabled(any(group.is_named for group in groups))

    def _chosen_groups(self) -> list[Group]:
        return [
            group
            for side, tree in self.trees.items()
            for group, item in zip(self._groups[side], _tops(tree), strict=True)
            if item.isSelected()
        ]

    def _chosen_nodes(self) -> list[str]:
        items = (item for tree in self.trees.values() for item in tree.selectedItems())
        return [node_id for item in items if (node_id := item.data(0, NODE))]

    def _members(self) -> list[str]:
        return [i for group in self._chosen_groups() for i in group.nodes]

    def _rename(self) -> None:
        self._ask_name("Rename the group", self._members(), self._chosen_groups()[0].name)

    def _merge(self) -> None:
        self._file(self._members(), self._chosen_groups()[0].name)

    def _split(self) -> None:
        nodes = self._chosen_nodes()
        taken = {group.name for groups in self._groups.values() for group in groups}
        self._ask_name(
            "Move to a group of this name",
            nodes,
            unused_id(wording.line(self.workspace.view, nodes[0]), taken),
        )

    def _ask_name(self, title: str, nodes: list[str], name: str) -> None:
        dialog = NameDialog(self, title, name)
        if dialog.ask():
            self._file(nodes, dialog.name.text())

    def _file(self, nodes: list[str], name: str) -> None:
        self.workspace.correct(lambda graph: corrections.set_group(graph, nodes, name))


def _tops(tree: QTreeWidget) -> list[QTreeWidgetItem]:
    return [item for place in range(tree.topLevelItemCount()) if (item := tree.topLevelItem(place))]
