"""Splitting into debates and gathering, through the real embedder, command and window."""

from dataclasses import replace

import pytest
from builders import CARS, PHONES, WEEK, discussion, graph, graphs, links, thread_of
from driving import answering, run
from hypothesis import given
from hypothesis import strategies as st
from PySide6.QtCore import Qt
from test_workbench import nameless

import mootmap
from mootmap import corrections
from mootmap.app.cli import main
from mootmap.core.analysis import claims
from mootmap.core.analysis.debates import Debate, Split, reply_tree
from mootmap.core.analysis.subjects import with_replies
from mootmap.core.discussion import Discussion
from mootmap.core.graph import Review
from mootmap.core.models.catalog import EMBEDDER
from mootmap.core.text import one_line
from mootmap.core.thread import TOPIC

BINS = [
    ("Rubbish bins should be emptied every week.", TOPIC),
    ("Weekly bin collections are a waste of money.", "1"),
    ("Rubbish left in bins for a fortnight attracts rats.", TOPIC),
]
TRAINS = [
    ("Train fares are too expensive for commuters.", TOPIC),
    ("Cheaper rail tickets would need a larger subsidy.", "4"),
    ("The railway should not raise fares while trains run late.", TOPIC),
]
CHATTER = [("Happy birthday, I love you!", TOPIC), ("Thank you!", "7"), ("Happy birthday!", "7")]
SECTION = thread_of(*BINS, *TRAINS, *CHATTER, ("[deleted]", TOPIC), topic="Open thread")


def shares(split):
    return sorted("".join(sorted(debate.comments)) for debate in split.debates)


def by_hand(source, *groups):
    debates = tuple(Debate("A claim.", frozenset(group)) for group in groups)
    return Split(source, reply_tree(source), debates)


def test_subjects_come_apart_under_their_own_claims(default_models):
    split = mootmap.find_debates(SECTION)
    found = {min(d.comments): (d.claim, split.is_flagged(n)) for n, d in enumerate(split.debates)}
    assert shares(split) == ["123", "456", "789"]
    assert split.other == {"10"}
    assert found["1"] == (BINS[0][0], False)
    assert found["4"] == (TRAINS[2][0], False)
    assert found["7"][1]
    assert split.without_flagged().other == {"7", "8", "9", "10"}


def test_without_reply_links(default_models):
    split = mootmap.find_debates(thread_of(*(text for text, _ in BINS + TRAINS)))
    assert shares(split) == ["123", "456"]
    assert {c.reply_to for d in mootmap.debate_threads(split) for c in d.thread.comments} == {None}


@pytest.mark.parametrize("texts", [(), ("Hi",), ("[deleted]",) * 4, ("Same",) * 4, ("?", "…", ">")])
def test_threads_with_little_to_say(default_models, texts):
    threads = mootmap.debate_threads(mootmap.find_debates(thread_of(*texts)))
    assert sorted(c.text for d in threads for c in d.thread.comments) == sorted(texts)


def test_comments_beyond_those_read_are_placed_by_their_words(default_models):
    texts = [text for text, _ in BINS + TRAINS] * 500
    split = mootmap.find_debates(thread_of(*texts, independent=True))
    found = {frozenset(texts[int(i) - 1] for i in d.comments) for d in split.debates}
    assert found == {frozenset(texts[:3]), frozenset(texts[3:6])}
    assert not split.other


def test_a_deep_chain_is_one_debate(default_models):
    chain = thread_of(*((BINS[n % 3][0], str(n) if n else TOPIC) for n in range(3000)))
    assert [len(d.comments) for d in mootmap.find_debates(chain).debates] == [3000]


@pytest.mark.parametrize(("head", "sizes"), [("5", [10]), ("6", [5, 5])])
def test_a_cluster_that_overlaps_by_three_fifths_is_dropped(head, sizes):
    chain = graph("+T " + " ".join(f"+{n}" for n in range(1, 10)))
    assert [len(c) for c in with_replies(chain, [[head], ["1"]])] == sizes


def test_exactly_half_arguing_is_not_flagged():
    source = thread_of(BINS[0][0], "Thanks!", "Me too")
    assert [by_hand(source, ids).is_flagged(0) for ids in ("12", "123")] == [False, True]


def test_claims_keep_the_sense_and_stand_alone():
    comment = "Is it fair? I think that tolls should be scrapped. If it rains, the road is unsafe."
    found = sorted(claims.clauses(comment), key=claims.fitness, reverse=True)
    assert found[0] == "Tolls should be scrapped."
    assert not {"The road is unsafe.", "Is it fair?"} & set(found)


@given(graphs(max_size=25), st.data())
def test_no_comment_is_lost_or_doubled(tree, data):
    source = discussion(tree)
    heads = data.draw(st.dictionaries(st.sampled_from(list(tree.nodes)), st.integers(0, 3)))
    clusters = [[i for i in heads if heads[i] == n] for n in range(4)]
    split = by_hand(source, *with_replies(tree, clusters))
    for ids in data.draw(st.lists(st.sets(st.sampled_from(list(tree.nodes)), min_size=1))):
        target = data.draw(st.sampled_from([None, "new", *range(len(split.debates))]))
        new = Debate("New.", frozenset(ids))
        split = split.with_debate(new) if target == "new" else split.moved(ids, target)
    threads = mootmap.debate_threads(split)
    kept = [comment for d in threads for comment in d.thread.comments]
    assert sorted(kept, key=lambda c: int(c.id)) == list(source.thread.comments)
    assert len(mootmap.gather([*threads, source, source], "All").thread.by_id) == 3 * len(kept)


def test_decisions_are_carried_where_they_still_hold(path):
    source = Discussion(SECTION.thread, graph("+T +1 +T +T +4 +T +T +7 +7 ?T", "m"))
    with mootmap.Project.create(path, [source]) as project:
        for node_id in "125":
            project.apply("t", corrections.flip(project.graph("t"), node_id))
        project.apply("t", corrections.set_summary(project.graph("t"), "1", "Weekly, please."))
        before = project.view("t")
        for _ in range(2):
            project.add(mootmap.debate_threads(by_hand(before, "1235"), project.threads))
        assert list(project.threads) == ["t", "t-debate-1", "t-other", "t-debate-1-2", "t-other-2"]
        debate = project.graph("t-debate-1")
        assert links(debate) == ".T -1 .T .T"
        assert debate.nodes["2"].link_review is Review.CORRECTED
        assert [n.summary for n in debate.nodes.values()] == ["Weekly, please.", None, None, None]
        assert project.view("t") == before
        assert not project.gold


def test_guessed_parents_do_not_join_debates():
    tree = graph("+T +1 +1", "m")
    guessed = tree.with_nodes([replace(tree.nodes["3"], parent_confidence=0.6)])
    assert links(reply_tree(discussion(guessed))) == "+T +1 .T"


def test_the_command_splits_and_gathers(default_models, tmp_path, capsys):
    samples, mix, out = (tmp_path / f"{name}.jsonl" for name in ("samples", "mix", "out"))
    sources = [mootmap.read(sample)[0] for sample in (CARS, WEEK, PHONES)]
    mootmap.write(sources, samples)
    assert main(["debates", str(samples), "--gather", "Things change.", "-o", str(mix)]) == 0
    total = sum(len(d.thread.comments) for d in sources)
    assert capsys.readouterr().out == f"gathered\t{total} comments\t\tThings change.\n"
    assert main(["debates", str(mix), "--offline", "--detail", "-1", "-o", str(out)]) == 0
    threads = [d.thread for d in mootmap.read(out)]
    assert len(capsys.readouterr().out.splitlines()) == len(threads)
    assert sum(len(thread.comments) for thread in threads) == total
    debates = [thread for thread in threads if "debate" in thread.id]
    origins = [{i.split("/")[0] for i in thread.by_id} for thread in debates]
    assert {len(origin) for origin in origins} == {1}
    assert len(set.union(*origins)) == 3
    for thread in debates:
        assert any(thread.topic[1:-1] in one_line(c.text) for c in thread.comments)


def test_offline_with_no_model_fails_in_one_line(tmp_path, capsys):
    assert main(["debates", str(CARS), "--offline", "-o", str(tmp_path / "out.jsonl")]) == 1
    assert capsys.readouterr().err.count("\n") == 1
    assert not (tmp_path / "out.jsonl").exists()


@pytest.fixture
def section(window, path):
    mootmap.Project.create(path, [SECTION]).close()
    window.open(path)
    return window


def choose(button, title):
    next(action for action in button.menu().actions() if action.text() == title).trigger()


def test_a_split_is_adjusted_and_added(default_models, section, qtbot, path):
    def adjust(dialog):
        editor = dialog.editor
        qtbot.waitUntil(dialog.ok.isEnabled, timeout=30_000)
        assert not nameless(dialog)
        assert dialog.width() <= 1350
        assert dialog.height() <= 690
        editor.debates.setCurrentItem(editor.debates.topLevelItem(2))
        assert editor.debates.currentItem().text(1) == "3 comments\nfew argue"
        choose(editor.merge, BINS[0][0])
        assert shares(editor.split) == ["123789", "456"]
        editor.undo.click()
        editor.drop.click()
        editor.debates.setCurrentItem(editor.debates.topLevelItem(0))
        editor.claim.setEditText(" ")
        assert not dialog.ok.isEnabled()
        editor.claim.setEditText("<b>Bins</b> & rats")
        qtbot.keyClick(editor.claim, Qt.Key.Key_Return)
        assert dialog.isVisible()
        editor.debates.setCurrentItem(editor.debates.topLevelItem(1))
        editor.comments.topLevelItem(0).setSelected(True)
        choose(editor.send, "<b>Bins</b> && rats")
        dialog.ok.click()

    answering(adjust)
    run(section, "debates")
    assert [(d.thread.topic, " ".join(d.thread.by_id)) for d in mootmap.read(path)[1:]] == [
        ("<b>Bins</b> & rats", "1 2 3 4 5"),
        (TRAINS[2][0], "6"),
        ("Other: Open thread", "7 8 9 10"),
    ]
    assert section.workspace.thread.id == "t-debate-1"


def test_closing_while_it_works_adds_nothing(default_models, section, path):
    answering(lambda dialog: dialog.reject())
    run(section, "debates")
    assert len(mootmap.read(path)) == 1


def test_with_no_model_debates_are_made_by_hand_and_gathered(section, path):
    def by_hand(dialog):
        assert dialog.download.isVisible()
        assert not dialog.ok.isEnabled()
        dialog.editor.comments.topLevelItem(0).setSelected(True)
        choose(dialog.editor.send, "A new debate")
        dialog.ok.click()

    def tick(dialog):
        assert not nameless(dialog)
        dialog.claim.setText("Everything.")
        assert not dialog.ok.isEnabled()
        dialog.threads.item(2).setCheckState(Qt.CheckState.Checked)
        dialog.ok.click()

    for command, answer in (("debates", by_hand), ("gather", tick)):
        answering(answer)
        run(section, command)
    _, debate, _, gathered = (d.thread for d in mootmap.read(path))
    assert (debate.topic, list(debate.by_id)) == (BINS[0][0], ["1", "2"])
    assert (gathered.topic, len(gathered.comments)) == ("Everything.", 10)
    assert gathered.by_id["t-other/5"].reply_to == "t-other/4"
    assert not EMBEDDER.folder.exists()
