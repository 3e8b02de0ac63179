import json

from builders import CARS, WEEK, discussion, graph, links, on_disk, predicted_project, thread_of
from driving import LEFT, answering, choosing, click, drag, point_on, press, run
from PySide6.QtCore import QEvent, QObject, QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QLabel

import mootmap
from mootmap.app.theme import DARK, LIGHT

CONTROL = Qt.KeyboardModifier.ControlModifier


def test_a_sample_shows_a_tree_before_any_download(window, home):
    for tile, size in zip(window.start.sample_tiles, (11, 10, 6), strict=True):
        tile.click()
        assert window.workspace.graph.is_complete
        assert len(window.bench.tree.drawing.layout.corners) == size + 1
        assert "invented" in window.workspace.thread.opening
        run(window, "home")
    assert len(window.start.recent_tiles) == 3
    assert not list(home.glob("models/*"))


def test_selecting_shows_the_comment_beside_its_parent(opened):
    click(opened, "2")
    inspector = opened.bench.inspector
    assert (inspector.parent_text.toPlainText(), inspector.comment_text.toPlainText()) == (
        "Comment text 1",
        "Comment text 2",
    )
    press(Qt.Key.Key_Down)
    assert opened.workspace.selected == "3"
    press(Qt.Key.Key_Left)
    assert opened.workspace.selected == "1"


def test_dropping_on_half_a_card_chooses_parent_and_relation(opened, path):
    drag(opened, "3", "2", "lower")
    assert links(on_disk(path)) == "+T +1 -2 +T"
    drag(opened, "2", "4", "upper")
    assert links(on_disk(path)) == "+T +4 -2 +T"


def test_a_drag_into_a_cycle_or_given_up_changes_nothing(opened):
    drag(opened, "1", "3")
    drag(opened, "3", "4", release=False)
    press(Qt.Key.Key_Escape)
    QTest.mouseRelease(opened.bench.tree, LEFT, pos=point_on(opened, "4"))
    assert not opened.workspace.project.log.edits


def test_keys_correct_and_each_edit_is_on_disk_when_it_shows(opened, path):
    click(opened, "2")
    for key, expected in (("f", "+T -1"), ("n", "+T ?1"), ("s", "+T +1"), ("a", "+T -1")):
        press(key)
        assert links(opened.bench.tree.drawing.graph) == links(on_disk(path)) == f"{expected} -1 +T"
    click(opened, "4")
    press("c")
    assert (on_disk(path).nodes["4"].link_review, on_disk(path).nodes["4"].summary_review) == (
        "confirmed",
        None,
    )


def test_typing_fires_no_shortcut_and_leaving_keeps_the_text(opened, path):
    click(opened, "2")
    press("e")
    QTest.keyClicks(opened.bench.inspector.editor, "fans can sag")
    click(opened, "3")
    press("t")
    QTest.keyClicks(opened.bench.inspector.editor, "a new claim")
    opened.close()
    saved = on_disk(path)
    assert (saved.nodes["2"].summary, saved.topic, links(saved)) == (
        "fans can sag",
        "a new claim",
        "+T +1 -1 +T",
    )


def test_opening_a_file_again_finds_its_edits_and_undo(window, qtbot):
    window.open(CARS)
    qtbot.wait(30)
    click(window, "1")
    press("f")
    run(window, "home")
    window.open(CARS)
    assert links(window.workspace.graph).startswith("-T")
    press("z", CONTROL)
    assert links(window.workspace.graph).startswith("+T")
    run(window, "redo")
    assert links(window.workspace.graph).startswith("-T")


def test_scores_and_the_overlay_follow_each_edit(opened, qtbot):
    scores, tree = opened.bench.scores, opened.bench.tree

    def shown(name):
        return [cell.text() for cell in scores.cells[name]]

    qtbot.waitUntil(lambda: shown("position_f1") == ["0.800", "0.800"], timeout=60_000)
    run(opened, "compare")
    assert tree.drawing.gold_links.keys() == {"2", "3"}
    drag(opened, "3", "2", "lower")
    click(opened, "2")
    press("a")
    qtbot.waitUntil(lambda: shown("edit_distance") == ["3.0", "0.0"])
    assert list(scores.plot.lines["position_f1"].yData) == [0.8, 1, 1]
    assert not tree.drawing.gold_links
    project = opened.workspace.project
    project.add([discussion(graph("+T"), "u")])
    project.start_prediction("u", graph("+T", model="m"))
    scores.project_scope.click()
    qtbot.waitUntil(lambda: shown("position_f1") == ["0.900", "1.000"])


def test_collapse_pan_and_zoom(opened):
    tree = opened.bench.tree
    before = point_on(opened, "1")
    click(opened, "1", across=1)
    assert "2" not in tree.drawing.layout.corners
    assert point_on(opened, "1") == before
    opened.workspace.select("2")
    assert "2" in tree.in_view()
    before = point_on(opened, "1")
    QTest.mousePress(tree, LEFT, pos=QPoint(5, 5))
    QTest.mouseMove(tree, QPoint(45, 25))
    QTest.mouseRelease(tree, LEFT, pos=QPoint(45, 25))
    assert point_on(opened, "1") - before == QPoint(40, 20)
    for _ in range(7):
        run(opened, "zoom-out")
    assert tree.grab().toImage().pixelColor(point_on(opened, "1")).name() == LIGHT.in_favour
    run(opened, "fit")
    assert len(tree.in_view()) == 5


def test_the_dark_theme_reaches_the_tree(opened):
    run(opened, "theme")
    assert opened.bench.tree.grab().toImage().pixelColor(2, 2).name() == DARK.canvas


def test_search_filters_threads_and_enter_goes_to_a_match(window, path):
    mootmap.Project.create(path, mootmap.read(CARS) + mootmap.read(WEEK)).close()
    window.open(path)
    threads = window.bench.threads
    QTest.keyClicks(threads.search, "nursery\r")
    assert [threads.list.item(i).isHidden() for i in (0, 1)] == [True, False]
    assert (window.workspace.thread.id, window.workspace.selected) == ("four-day-week", "10")


def test_pasting_a_discussion(window):
    def paste(dialog):
        dialog.topic.setText("Bins/rats: weekly?")
        dialog.text.setPlainText("ann: Yes.\nben: No.")
        assert dialog.account.text() == "2 comments in 1 thread."
        dialog.ok.click()

    answering(paste)
    run(window, "paste")
    assert window.workspace.graph.topic == "Bins/rats: weekly?"
    assert [c.author for c in window.workspace.thread.comments] == ["ann", "ben"]


def test_a_table_with_no_reply_column_asks_what_it_is(window, tmp_path):
    def answer(dialog):
        dialog.topic.setText("Weekly bins")
        dialog.conversation.click()
        dialog.ok.click()

    (tmp_path / "answers.csv").write_text("comment\nYes\nNo\n")
    answering(answer)
    window.open(tmp_path / "answers.csv")
    assert (window.workspace.thread.topic, window.workspace.thread.independent) == (
        "Weekly bins",
        False,
    )


def test_export_leaves_out_what_was_set_aside(opened, tmp_path):
    click(opened, "1")
    press("n")
    answering(lambda dialog: dialog.ok.click(), choosing(tmp_path / "out.jsonl"))
    run(opened, "export")
    assert [node["id"] for node in json.loads((tmp_path / "out.jsonl").read_text())["nodes"]] == [
        "4"
    ]


def test_after_save_as_edits_go_to_the_new_file(opened, path, tmp_path):
    answering(choosing(tmp_path / "copy.mootmap"))
    run(opened, "save-as")
    opened.workspace.select("1")
    run(opened, "flip")
    assert (links(on_disk(tmp_path / "copy.mootmap"))[:2], links(on_disk(path))[:2]) == ("-T", "+T")


def test_a_changed_file_leads_back_to_its_project_wherever_that_was_saved(window, tmp_path):
    source = tmp_path / "c.csv"
    source.write_text("id,parent,topic,text\n1,,Bins,Yes\n")
    window.open(source)
    answering(choosing(tmp_path / "kept.mootmap"))
    run(window, "save-as")
    window.workspace.select("1")
    run(window, "attacks")
    run(window, "home")
    source.write_text(source.read_text() + "2,1,Bins,No\n")
    window.open(source)
    assert links(on_disk(tmp_path / "kept.mootmap")) == links(window.workspace.graph) == "-T .1"
    answering(choosing(source))
    run(window, "afresh")
    assert links(window.workspace.graph) == ".T .1"


def test_keys_stay_with_the_tree_after_a_button_and_do_not_edit_from_the_list(opened):
    click(opened, "2")
    QTest.mouseClick(opened.bench.inspector.confirm_summary, LEFT)
    press("f")
    opened.bench.threads.list.setFocus()
    press("n")
    assert [e.title for e in opened.workspace.project.log.edits] == [
        "Confirm summary",
        "Mark as “attacks”",
    ]


def test_text_that_could_not_be_saved_is_kept_for_another_try(opened, path, tmp_path):
    click(opened, "2")
    press("e")
    QTest.keyClicks(opened.bench.inspector.editor, "precious")
    path.rename(tmp_path / "away")
    click(opened, "3")
    assert "nothing was changed" in opened.banner.message.text()
    (tmp_path / "away").rename(path)
    for node in "23":
        opened.workspace.select(node)
    assert on_disk(path).nodes["2"].summary == "precious"


def test_a_bad_file_is_a_message_and_the_open_project_stays(opened, path, tmp_path):
    (tmp_path / "broken.json").write_text("{")
    opened.open(tmp_path / "broken.json")
    assert opened.banner.isVisible()
    assert "broken.json: not valid JSON" in opened.banner.message.text()
    assert opened.workspace.project.path == path


def test_users_text_is_never_taken_for_markup(window, path):
    markup = "<h1>big</h1><img src=x>"
    mootmap.Project.create(path, [thread_of((markup, "topic", markup), topic=markup)]).close()
    window.open(path)
    window.workspace.select("1")
    showing = [label for label in window.findChildren(QLabel) if markup in label.text()]
    assert len(showing) == 2
    assert all(label.textFormat() == Qt.TextFormat.PlainText for label in showing)
    assert window.bench.inspector.comment_text.toPlainText() == markup


def test_no_panel_flashes_up_as_a_window_of_its_own(window, path, qapp):
    class Watcher(QObject):
        def eventFilter(self, watched, event):
            if event.type() == QEvent.Type.Show and watched.isWidgetType() and watched.isWindow():
                shown.append(watched)
            return False

    shown, watcher = [], Watcher()
    predicted_project(path).close()
    qapp.installEventFilter(watcher)
    window.open(path)
    for place in range(len(window.bench.pages)):
        window.bench.tabs.setCurrentIndex(place)
    qapp.removeEventFilter(watcher)
    assert shown == []
