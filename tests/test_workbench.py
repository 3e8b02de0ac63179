"""The views and tools beyond the tree, through the real window."""

from dataclasses import replace

import pytest
from builders import discussion, graph, links, on_disk, thread_of
from driving import LEFT, answering, click, drag, point_on, press, run, type_in
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QAccessible
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QAbstractSpinBox,
    QApplication,
    QComboBox,
    QLabel,
    QLineEdit,
    QPlainTextEdit,
    QProgressBar,
    QPushButton,
    QTabBar,
    QWidget,
)

import mootmap
from mootmap.app.dialogs.help import Guidance
from mootmap.app.panels.workbench import PAGES
from mootmap.core.discussion import Discussion, Standing

CONTROL, SHIFT, KEY = Qt.KeyboardModifier.ControlModifier, Qt.KeyboardModifier.ShiftModifier, Qt.Key
CAMPAIGN = "As a local resident I strongly urge the council to keep weekly rounds."


@pytest.fixture
def show(window, path, qtbot):
    def show(*discussions):
        mootmap.Project.create(path, discussions).close()
        window.open(path)
        qtbot.wait(30)
        return window

    return show


def doubted(text, *confidences):
    tree = graph(text, "m")
    return tree.with_nodes(
        replace(n, relation_confidence=c)
        for n, c in zip(tree.nodes.values(), confidences, strict=True)
    )


def reviews(path):
    return [node.link_review for node in on_disk(path).nodes.values()]


def test_review_goes_by_doubt_times_reach_across_threads(show):
    first = discussion(doubted("+T -1 -2 +T ?T -5", 0.8, 0.99, 0.5, 0.9, 0.9, 0.98))
    window = show(first, discussion(doubted("+T", 0.45), "u"))
    run(window, "review")
    review, seen = window.bench.review, []
    assert "hides 1 reply" in review.remarks.text()
    assert review.left.text() == "7 links left in 2 threads"
    while review.reviewer.place:
        seen.append(window.workspace.thread.id + window.workspace.selected)
        press(KEY.Key_Return)
    assert seen[:5] == ["t5", "t1", "u1", "t3", "t4"]
    assert review.left.text() == "0 links left"


def test_review_by_keys_alone_with_skip_search_and_undo(show, path):
    window = show(discussion(graph("+T +1 -1 +T", "m")))
    window.workspace.toggle_branch("1")
    run(window, "review")
    review = window.bench.review
    review.order.setCurrentIndex(1)
    review.order.activated.emit(1)
    type_in(" a1")
    assert (review.comment_text.toPlainText(), review.parent_text.toPlainText()) == (
        "Comment text 3",
        "Comment text 2",
    )
    type_in("\r")  # The old relation is not carried to the new parent.
    assert window.workspace.selected == "3"
    type_in("s/text 3\rn")
    assert (links(on_disk(path)), window.workspace.selected) == ("+T -1 +2 ?3", "1")
    press("z", CONTROL)
    assert (review.reviewer.place, review.reviewer.parent) == (("t", "4"), "topic")


def test_typing_a_summary_or_a_note_in_review_decides_nothing(show, path):
    window = show(discussion(graph("+T -1", "m")))
    run(window, "review")
    type_in("esans 1 and 2\roa note\r")
    node = on_disk(path).nodes["1"]
    assert (node.summary, node.note, reviews(path)) == ("sans 1 and 2", "a note", [None, None])


def test_switching_thread_while_typing_keeps_the_text(show, path):
    window = show(discussion(graph("+T", "m")), discussion(graph("-T -1", "m"), "u"))
    click(window, "1")
    type_in("ohalf a thought")
    window.bench.threads.list.setCurrentRow(1)
    assert on_disk(path).nodes["1"].note == "half a thought"


def test_several_cards_are_selected_and_corrected_as_one_step(opened, path):
    click(opened, "2")
    QTest.mouseClick(opened.bench.tree, LEFT, CONTROL, point_on(opened, "3"))
    drag(opened, "3", "4", "lower")
    assert (links(on_disk(path)), reviews(path)) == ("+T -4 -4 +T", [None, "bulk", "bulk", None])
    run(opened, "undo")
    tree = opened.bench.tree
    QTest.mousePress(tree, LEFT, SHIFT, point_on(opened, "2", 1.1, -0.1))
    QTest.mouseMove(tree, point_on(opened, "3"))
    QTest.mouseRelease(tree, LEFT, SHIFT, point_on(opened, "3"))
    type_in("l")
    assert [node.flagged for node in on_disk(path).nodes.values()] == [False, True, True, False]


def test_an_edge_is_selected_by_a_click_and_flipped_by_two(opened, path):
    QTest.mouseClick(opened.bench.tree, LEFT, pos=point_on(opened, "3", -0.05))
    assert opened.workspace.selected == "3"
    QTest.mouseDClick(opened.bench.tree, LEFT, pos=point_on(opened, "3", -0.05))
    assert links(on_disk(path)) == "+T +1 +1 +T"


def test_the_replies_of_a_set_aside_comment_can_be_attached_elsewhere(opened, path):
    def choose(dialog):
        QTest.keyClicks(dialog.finder, "#4")
        dialog.attacks.click()

    click(opened, "1")
    press("n")
    answering(choose)
    run(opened, "move-replies")
    assert links(on_disk(path)) == "?T -4 -4 +T"


def test_adding_splitting_and_merging_from_the_window(show, path):
    thread = thread_of("Rats 🐀 thrive. It costs too much.", "Rats.").thread
    window = show(Discussion(thread, graph("+T +T", "m")))
    click(window, "1")
    answering(
        lambda dialog: dialog.ok.click(), lambda d: (d.text.setText("Vermin matter."), d.ok.click())
    )
    run(window, "split")
    run(window, "add-claim")
    window.workspace.select_all(["1", "2"])
    run(window, "merge")
    assert [c.text for c in mootmap.read(path)[0].texts.comments] == [
        "Rats 🐀 thrive.\n\nRats.",
        "It costs too much.",
        "Vermin matter.",
    ]
    for page in PAGES:
        window.bench.show_page(page)
    for _ in range(3):
        run(window, "undo")
    assert links(window.workspace.graph) == "+T +T"


def test_model_made_confirmed_and_corrected_cards_look_different(opened):
    tree, looks = opened.bench.tree, []
    click(opened, "4")
    for keys in ("", "c", "as"):
        type_in(keys)
        box = tree.camera.to_screen(tree.drawing.card("4")).toRect()
        looks.append(tree.grab(box.adjusted(0, box.height() - 8, 0, 0)).toImage())
    assert looks[0] != looks[1] != looks[2] != looks[0]


def test_the_outline_works_by_keyboard_and_shares_the_selection(opened, path):
    press("2", CONTROL)
    outline = opened.bench.outline
    for key in (KEY.Key_Down, KEY.Key_Down, KEY.Key_Left):
        press(key)
    assert [row.node for row in outline.list.rows] == ["topic", "1", "4"]
    for key in (KEY.Key_Right, KEY.Key_Right, "a"):
        press(key)
    press(KEY.Key_Down, SHIFT)
    assert (opened.workspace.selection, links(on_disk(path))) == (["2", "3"], "+T -1 -1 +T")
    assert (
        outline.list.model().index(2, 0).data() == "#2, attacks #1, Against, ✎ corrected: point 2"
    )
    run(opened, "map")
    QTest.mouseClick(opened.bench.icicle, LEFT, pos=opened.bench.icicle.box("4").center().toPoint())
    run(opened, "outline")
    assert outline.list.current == opened.workspace.selected == "4"


def test_focus_on_a_branch_and_back_by_the_breadcrumbs(opened):
    click(opened, "1")
    press("z")
    assert opened.bench.tree.drawing.layout.corners.keys() == {"1", "2", "3"}
    opened.bench.crumbs.crumbs[0].click()
    assert len(opened.bench.tree.drawing.layout.corners) == 5


def test_the_minimap_jumps_and_the_view_keeps_its_place_across_edits(show):
    window = show(discussion(graph("+T " * 200 + "-1 " * 30, "m")))
    tree = window.bench.tree
    QTest.mouseClick(tree, LEFT, pos=tree.minimap.box.center().toPoint() - QPoint(5, 0))
    middle = tree.in_view()[len(tree.in_view()) // 2]
    assert 80 < int(middle) < 120
    before = point_on(window, middle)
    window.workspace.correct(lambda g: mootmap.corrections.attach(g, "1", "200", "attacks"))
    assert point_on(window, middle) == before


def test_a_filter_lists_what_passes(opened):
    run(opened, "outline")
    run(opened, "filter")
    box = opened.bench.filters.boxes["standing"]
    QTest.keyClicks(box, "Ag")
    assert [row.node for row in opened.bench.outline.list.rows] == ["3"]
    run(opened, "filter")
    assert len(opened.bench.outline.list.rows) == 5


def figure(window, start):
    return next(
        b
        for b in window.bench.overview.findChildren(QPushButton)
        if b.isVisible() and b.accessibleName().startswith(start)
    )


def test_a_figure_says_what_it_rests_on_and_leads_to_its_comments(show):
    thread = replace(
        thread_of(("a", None, "ann"), ("b", None, "ben"), ("c", None, "ben")).thread,
        size_on_site=12,
    )
    window = show(Discussion(thread, graph("+T -1 -T", "m")))
    run(window, "overview")
    assert any(
        "3 of the thread’s 12 comments" in each.text() for each in window.findChildren(QLabel)
    )
    link = figure(window, "2 against")
    assert link.accessibleName() == "2 against. by 1 person · unreviewed"
    link.click()
    assert [row.node for row in window.bench.page.list.rows] == ["2", "3"]


def test_a_random_check_gives_a_corrected_share(opened, qtbot):
    def label(dialog):
        for side in ("For", "Against", "Against", "Neither"):
            dialog.choices[side].click()

    run(opened, "overview")
    answering(label)
    opened.bench.overview.check.click()
    qtbot.wait(10)
    assert "the model alone says 75%" in figure(opened, "For: 25%").accessibleName()
    assert not any(node.link_review for node in opened.workspace.graph.nodes.values())


def test_groups_are_merged_renamed_and_split(show, qtbot, path):
    other = "Please think of the many families who have nowhere to keep their rubbish."
    window = show(
        Discussion(thread_of(*[CAMPAIGN] * 3, *[other] * 2).thread, graph("+T " * 5, "m"))
    )
    run(window, "points")
    points, tree = window.bench.points, window.bench.points.trees[Standing.FOR]

    def shows(*expected):
        qtbot.waitUntil(
            lambda: (
                tuple(
                    (tree.topLevelItem(i).text(0), tree.topLevelItem(i).text(1)[:2])
                    for i in range(tree.topLevelItemCount())
                )
                == expected
            )
        )

    shows((CAMPAIGN, "×3"), (other, "×2"))
    tree.selectAll()
    points.merge.click()
    shows((CAMPAIGN, "×5"))
    for chosen, command, name in (
        (tree.topLevelItem, points.rename, "Keep"),
        (lambda i: tree.topLevelItem(0).child(i), points.split, "Apart"),
    ):
        tree.expandItem(tree.topLevelItem(0))
        chosen(0).setSelected(True)
        answering(lambda dialog, name=name: (dialog.name.setText(name), dialog.accept()))
        command.click()
        qtbot.waitUntil(lambda: points.status.text() != "Grouping…")
    shows(("Keep", "×4"), ("Apart", "×1"))


def test_the_dashboard_follows_edits(opened, qtbot):
    opened.workspace.select("2")
    run(opened, "attacks")
    run(opened, "dashboard")
    board = opened.bench.dashboard
    qtbot.waitUntil(lambda: board.progress.values.tolist() == [[0, 1, 0, 3]], timeout=60_000)
    board.measure.setCurrentText("Edit distance")
    assert board.by_thread.values.tolist() == [[3, 2]]


def test_blind_mode_hides_prediction_gold_and_scores_after_a_restart_too(opened, path):
    run(opened, "dashboard")
    run(opened, "blind")
    assert opened.bench.page is not opened.bench.dashboard
    run(opened, "home")
    opened.open(path)
    assert links(opened.bench.tree.drawing.graph) == ".T .T .T .T"
    assert opened.bench.scores.isHidden()
    assert not any(opened.menus.actions[i].isEnabled() for i in ("compare", "dashboard"))


def test_the_palette_runs_a_command_and_signing_off_asks_first(opened):
    seen = answering(lambda d: QTest.keyClicks(d.query, "sign gold\r"), lambda d: d.ok.click())
    press("k", CONTROL)
    assert seen == ["Palette", "QuestionDialog"]
    assert links(opened.workspace.gold) == "+T +1 -1 +T"


def test_a_project_keeps_its_own_guidance(opened, path):
    run(opened, "guidance")
    text = opened.findChild(Guidance).text
    assert "Sarcasm" in text.toPlainText()
    QTest.keyClicks(text, "Ours first. ")
    with mootmap.Project(path, read_only=True) as stored:
        assert stored.setting("guidance").startswith("Ours first. ")


CONTROLS = (
    QAbstractButton,
    QAbstractItemView,
    QAbstractSpinBox,
    QComboBox,
    QLineEdit,
    QPlainTextEdit,
    QProgressBar,
    QTabBar,
)


def nameless(parent):
    def is_part(widget):
        return isinstance(widget.parent(), (*CONTROLS, QLineEdit))

    return [
        widget
        for widget in parent.findChildren(QWidget)
        if isinstance(widget, CONTROLS)
        and widget.isVisible()
        and not is_part(widget)
        and not QAccessible.queryAccessibleInterface(widget).text(QAccessible.Text.Name)
    ]


def test_every_control_has_an_accessible_name(opened):
    found = []
    opened.workspace.select("1")
    run(opened, "filter")
    for command in (
        "move",
        "split",
        "add-claim",
        "history",
        "confirm-above",
        "check",
        "palette",
        "keys",
        "export",
        "paste",
        "model",
    ):
        answering(lambda dialog: (found.extend(nameless(dialog)), dialog.reject()))
        run(opened, command)
    for page in PAGES:
        opened.bench.show_page(page)
        QApplication.processEvents()
        found += nameless(opened)
    assert not found


def test_every_view_fits_a_small_laptop(opened):
    opened.workspace.select("2")
    run(opened, "filter")
    for page in PAGES:
        opened.bench.show_page(page)
        QApplication.processEvents()
        assert opened.minimumSizeHint().width() <= 1350
        assert opened.minimumSizeHint().height() <= 690
