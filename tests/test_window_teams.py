import pytest
from builders import CARS, PHONES, WEEK, links
from driving import answering, choosing, run
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLabel
from test_teams import team_of, to

import mootmap
from mootmap.app.pages.overview import _Link
from mootmap.core.analysis.filters import Filter
from mootmap.core.teams import rating


def pressing(*keys):
    def press(dialog):
        dialog.activateWindow()
        QTest.qWait(100)
        for key in keys:
            QTest.keyClick(dialog, key)
            QTest.qWait(20)
        if dialog.isVisible():
            dialog.accept()

    return press


def test_a_packet_goes_out_is_worked_on_and_comes_back(opened, path, tmp_path):
    def fill_in(dialog):
        assert not dialog.ok.isEnabled()
        dialog.names.setPlainText("Bob\nCy")
        dialog.blind.setChecked(True)
        assert "Bob: 1 thread, 4 comments" in dialog.outcome.text()
        dialog.ok.click()

    (folder := tmp_path / "out").mkdir()
    answering(fill_in, choosing(folder))
    run(opened, "hand-out")
    opened.open(packet := folder / "bins for Bob.mootmap")
    assert not any(opened.menus.actions[i].isEnabled() for i in ("blind", "settle", "sign-off"))
    opened.workspace.select("2")
    run(opened, "attacks")
    opened.open(path)
    answering(choosing(packet))
    run(opened, "merge-packets")
    assert "1 edit by Bob" in opened.banner.message.text()
    assert links(opened.workspace.graph) == "+T -T -1 +T"
    shown = []
    answering(lambda d: (shown.extend(w.text() for w in d.findChildren(QLabel)), d.accept()))
    run(opened, "agreement")
    assert any(text.startswith("1 of 4 links reviewed") for text in shown)


def test_one_key_settles_each_disagreement(opened, tmp_path):
    project = opened.workspace.project
    team_of(
        project,
        tmp_path,
        Bob=[to("3", "2"), to("4", "1")],
        Cy=[to("3", "2"), to("4", "1")],
        Di=[to("3", "1"), to("4", "2")],
    )
    answering(pressing(Qt.Key.Key_2, Qt.Key.Key_Backspace, Qt.Key.Key_Return, Qt.Key.Key_2))
    run(opened, "settle")
    assert "0 disagreements left. Not made gold: 1 thread" in opened.banner.message.text()
    opened.banner.remedy.click()
    assert links(project.gold["t"]) == links(opened.workspace.graph) == "+T +1 +2 +2"


def test_one_key_answers_each_question(window):
    window.open(CARS)
    first, second, *_ = window.workspace.graph.nodes
    window.workspace.select(first)
    answering(pressing(Qt.Key.Key_Y, Qt.Key.Key_N, Qt.Key.Key_N))
    run(window, "rate")
    nodes = window.workspace.graph.nodes
    assert (nodes[first].ratings, nodes[second].ratings) == ((1, 0), (0, None))


def test_marking_a_claim_counts_characters_as_python_does(window, tmp_path):
    (source := tmp_path / "one.jsonl").write_text(
        '{"format": 1, "id": "t", "topic": "Bins", "nodes": '
        '[{"id": "1", "text": "Rats \\ud83d\\udc00 are everywhere.\\r\\nEmpty them weekly."}]}'
    )
    window.open(source)
    window.workspace.select("1")

    def select(dialog):
        dialog.text.setTextCursor(dialog.text.document().find("Empty them"))
        dialog.ok.click()

    answering(select)
    run(window, "claim")
    text = window.workspace.thread.comments[0].text
    assert text[slice(*window.workspace.node.claim)] == "Empty them"
    marks = window.bench.inspector.comment_text.extraSelections()
    assert marks[-1].cursor.selectedText() == "Empty them"


@pytest.fixture
def scored(default_models, window, qtbot):
    window.open(CARS)
    view = lambda: window.workspace.view  # noqa: E731
    qtbot.waitUntil(lambda: len(view().assessments) == len(view().shown.nodes), timeout=90_000)
    return window


def test_views_sort_filter_and_size_by_quality(scored):
    workspace, bench = scored.workspace, scored.bench
    view = workspace.view
    run(scored, "strongest-first")
    run(scored, "size-by-quality")
    cards = [bench.tree.drawing.card(i) for i in view.strongest_first(view.shown.children["topic"])]
    assert cards == sorted(cards, key=lambda card: card.top())
    assert cards[0].width() > cards[-1].width()
    workspace.set_filter(Filter(quality="Strongest quarter"))
    bench.show_page("Outline")
    listed = [row.node for row in bench.outline.list.rows]
    assert listed == view.strongest_first(view.shown.nodes)[: len(listed)]
    assert abs(len(listed) - len(view.shown.nodes) / 4) <= 1


def test_the_overview_has_the_strongest_and_a_profile_of_the_users_topics(scored, qtbot):
    def names():
        QApplication.processEvents()
        return {
            w.accessibleName(): w
            for w in scored.bench.overview.findChildren(_Link)
            if w.isVisible()
        }

    answering(lambda d: (d.text.setPlainText("Buses: buses, public transport"), d.accept()))
    run(scored, "topics")
    scored.bench.show_page("Overview")
    qtbot.waitUntil(lambda: any(name.startswith("Buses.") for name in names()), timeout=60_000)
    assert any("Best rebuttal" in name for name in names())
    next(link for name, link in names().items() if name.startswith("Buses.")).click()
    texts = [scored.workspace.thread.by_id[row.node].text for row in scored.bench.outline.list.rows]
    assert 0 < len(texts) < len(scored.workspace.graph.nodes)
    assert any("bus" in text for text in texts)


def test_the_scorer_is_retrained_on_the_projects_ratings_and_scores_again(scored, qtbot):
    workspace, project = scored.workspace, scored.workspace.project
    scored.documents.add(workspace, [d for path in (WEEK, PHONES) for d in mootmap.read(path)])
    for i in project.threads:
        for asked in rating.questions(project, i):
            project.apply(i, asked.answer(project, i, False))
    workspace.show_thread(next(iter(project.threads)))
    before = workspace.view.assessments
    run(scored, "retrain-scorer")
    qtbot.waitUntil(
        lambda: "retrained scorer is used" in scored.banner.message.text(), timeout=90_000
    )
    qtbot.waitUntil(lambda: workspace.view.assessments.keys() == before.keys(), timeout=90_000)
    assert all(workspace.view.quality(i) < old.quality for i, old in before.items())
