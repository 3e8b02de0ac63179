from collections import Counter
from contextlib import suppress
from itertools import count

import pytest
from builders import discussion, graph, links, predicted_project
from hypothesis import given, settings
from hypothesis import strategies as st

import mootmap
from mootmap import Adjudicator, MootmapError, Project, Relation, Terms, corrections
from mootmap.app.cli import main
from mootmap.core.graph import Graph, Link
from mootmap.core.quality.retraining import ratings_in
from mootmap.core.reshaping import by_comment
from mootmap.core.teams import rating
from mootmap.core.teams.handing_out import plan
from mootmap.core.teams.methods import METHODS

EVERYONE = Terms(overlap=1, raters=3)


def lead_project(path):
    """With a prediction, +T +1 -1 +T, and no gold."""
    return Project.create(path, [discussion(graph("+T +1 -1 +T", "m"))], "lead")


REST = [(corrections.confirm_link, i) for i in "124"]


def large_project(path, threads=12, size=10):
    made = [discussion(graph("+T " * size, "m"), f"t{n}") for n in range(threads)]
    return Project.create(path, made, "lead")


def work(packet, *steps, thread="t"):
    """Each step is a correction and its arguments."""
    with Project(packet) as project:
        for step, *arguments in steps:
            extra = [project.threads[thread]] * (step is corrections.split)
            project.apply(thread, step(project.graph(thread), *extra, *arguments))


def team_of(project, folder, terms=EVERYONE, **people):
    packets = mootmap.hand_out(project, list(people), folder, terms)
    for packet, steps in zip(packets, people.values(), strict=True):
        work(packet, *steps)
        mootmap.merge(project, packet)
    return packets


def to(node, parent, relation="supports"):
    return corrections.attach, node, parent, Relation(relation)


def test_threads_are_shared_evenly_with_the_chosen_overlap(path):
    with large_project(path) as project:
        shares = plan(project, ["Ann", " Bob ", "", "Cy"], Terms(overlap=0.25))
    assert {name: len(ids) for name, ids in shares.items()} == {"Ann": 5, "Bob": 5, "Cy": 5}
    assert Counter(Counter(i for ids in shares.values() for i in ids).values()) == {1: 9, 2: 3}
    assert all(set(a) & set(b) for a in shares.values() for b in shares.values())


def test_a_blind_packet_holds_nothing_to_peek_at(path, tmp_path):
    with predicted_project(path) as project:
        project.apply("t", corrections.set_summary(project.graph("t"), "1", "The lead's words"))
        project.apply("t", corrections.set_topic(project.graph("t"), "A clearer claim"))
        (packet,) = mootmap.hand_out(project, ["Zoë/.."], tmp_path / "out", Terms(blind=True))
    assert packet.parent == tmp_path / "out"
    assert not any(text in packet.read_bytes() for text in (b"point 1", b"lead's words"))
    with Project(packet, "someone else") as own:
        assert (own.author, own.is_blind, own.gold) == ("Zoë/..", True, {})
        assert (own.graph("t").topic, links(own.graph("t"))) == ("A clearer claim", ".T .T .T .T")
        with pytest.raises(MootmapError, match="locked"):
            own.set_blind(False)


def test_handing_out_again_replaces_no_file_and_later_work_wins(path, tmp_path):
    with predicted_project(path) as project:
        (first,) = team_of(project, tmp_path, Bob=[to("3", "2"), to("4", "1"), to("4", "2")])
        (second,) = team_of(project, tmp_path, bob=[to("4", "3")])
        assert first != second
        assert links(project.graph("t")) == "+T +1 +2 +3"
        assert {edit.author for edit in project.log.edits} == {"Bob"}


def test_merging_keeps_every_edit_and_merging_twice_changes_nothing(path, tmp_path):
    with predicted_project(path) as project:
        packets = team_of(project, tmp_path, Bob=[to("3", "2")], Cy=[to("4", "1", "attacks")])
        assert links(project.graph("t")) == "+T +1 +2 -1"
        before = path.read_bytes()
        assert all("nothing new" in mootmap.merge(project, packet) for packet in packets)
        assert path.read_bytes() == before
        with Project(packets[0]) as own:
            own.undo()
        assert "1 edit by Bob" in mootmap.merge(project, packets[0])
        assert links(project.graph("t")) == "+T +1 -1 -1"


def test_another_projects_file_is_refused(path, tmp_path):
    large_project(tmp_path / "other.mootmap").close()
    with predicted_project(path) as project, pytest.raises(MootmapError, match="threads differ"):
        mootmap.merge(project, tmp_path / "other.mootmap")


def test_agreement_counts_only_what_both_reviewed(path, tmp_path):
    confirmations = [(corrections.confirm_link, str(i)) for i in range(1, 11)]
    with large_project(path, threads=2) as project:
        ann, bob = mootmap.hand_out(project, ["Ann", "Bob"], tmp_path, EVERYONE)
        work(ann, *confirmations, thread="t0")
        work(bob, *confirmations, thread="t1")
        work(bob, (corrections.confirm_branch, "topic"), thread="t0")
        for packet in (ann, bob):
            mootmap.merge(project, packet)
        report = mootmap.team_report(project)
        assert "Ann and Bob: no shared items" in report
        assert "Bob: 10 of 20 links reviewed" in report
        work(ann, *confirmations, thread="t1")
        mootmap.merge(project, ann)
        assert "Ann and Bob: 10 of 10 agree; kappa undefined" in mootmap.team_report(project)


def test_blind_and_assisted_work_are_never_compared(path, tmp_path):
    with predicted_project(path) as project:
        team_of(project, tmp_path, Bob=[to("1", "topic")])
        team_of(project, tmp_path, Terms(blind=True), Cy=[to("1", "topic")])
        report = mootmap.team_report(project)
    assert "agree;" not in report
    assert all(f"Parents; {mode} work" in report for mode in ("blind", "assisted"))


@pytest.mark.parametrize("method", METHODS)
def test_settling_takes_a_side_and_makes_gold(path, tmp_path, method):
    with lead_project(path) as project:
        packets = team_of(
            project,
            tmp_path,
            Bob=[to("3", "2")],
            Cy=[to("3", "2"), *REST],
            Di=[to("3", "1", "attacks")],
        )
        judge = Adjudicator(project, method)
        (disagreement,) = judge.disagreements("t")
        proposal, other = disagreement.options
        assert (proposal.value, proposal.people) == (Link("2", Relation.SUPPORTS), ("Bob", "Cy"))
        assert judge.settle(disagreement, other)
        assert links(project.gold["t"]) == "+T +1 -1 +T"
        assert not project.graph("t").nodes["3"].conflicts
        assert "Bob and Di: 0 of 1 agree" in mootmap.team_report(project)
        work(packets[0], to("3", "4"))
        mootmap.merge(project, packets[0])
        assert len(judge.disagreements("t")) == 1


def test_the_same_split_is_one_node_and_another_is_a_disagreement(path, tmp_path):
    with predicted_project(path) as project:
        team_of(
            project, tmp_path, Bob=[(corrections.split, "2", 8)], Cy=[(corrections.split, "2", 7)]
        )
        assert len(project.graph("t").nodes) == 5
        assert not Adjudicator(project).disagreements("t")
        team_of(project, tmp_path, Di=[(corrections.split, "2", 13)], Ed=[to("2", "1")])
        judge = Adjudicator(project)
        (disagreement,) = judge.disagreements("t")
        assert [o.people for o in disagreement.options] == [("Bob", "Cy"), ("Di",), ("Ed",)]
        judge.settle(disagreement, disagreement.options[1])
        texts = [entry.text for entry in project.view("t").texts.comments]
        assert (texts[1], texts[4:]) == ("Comment text", ["2"])
        assert not judge.disagreements("t")


def test_a_merge_that_another_person_did_not_make_is_a_disagreement(path, tmp_path):
    with predicted_project(path) as project:
        team_of(project, tmp_path, Bob=[(corrections.merge, ["1", "4"])], Cy=[to("4", "3")])
        judge = Adjudicator(project)
        (disagreement,) = judge.disagreements("t")
        judge.settle(disagreement, next(o for o in disagreement.options if o.people == ("Cy",)))
        assert links(project.graph("t")) == "+T +1 -1 +3"


IDS = st.sampled_from("1234")
STEPS = st.one_of(
    st.builds(to, IDS, IDS | st.just("topic"), st.sampled_from(Relation)),
    st.builds(to, IDS, IDS),
    st.tuples(st.just(corrections.split), IDS, st.sampled_from([8, 13])),
    st.tuples(st.just(corrections.merge), st.lists(IDS, min_size=2, max_size=2)),
    st.tuples(st.just(corrections.set_summary), IDS, st.sampled_from("ab")),
)


@settings(max_examples=40)
@given(st.lists(st.lists(STEPS, max_size=5), min_size=2, max_size=3), st.randoms())
def test_any_choices_end_in_a_tree_with_nothing_disputed(tmp_path_factory, people, chance):
    folder = tmp_path_factory.mktemp("team")
    with predicted_project(folder / "lead.mootmap", predicted="+T +T +T +T") as project:
        packets = mootmap.hand_out(project, list("ABC")[: len(people)], folder, EVERYONE)
        for packet, steps in zip(packets, people, strict=True):
            for step in steps:
                with suppress(MootmapError):
                    work(packet, step)
            mootmap.merge(project, packet)
        judge = Adjudicator(project)
        for turn in count():
            if not (left := judge.disagreements("t")):
                break
            assert turn < 20
            asked = chance.choice(left)
            judge.settle(asked, chance.choice([o for o in asked.options if not o.obstacle]))
        nodes = project.graph("t").nodes.values()
        assert not any(node.conflicts for node in Graph.of("", nodes).nodes.values())
        assert by_comment(project.graph("t")).nodes.keys() == set("1234")


def test_two_failed_attention_checks_take_a_persons_ratings_out(path, tmp_path):
    with Project.create(path, [discussion(graph("+T " * 70, "m"))], "lead") as project:
        packets = mootmap.hand_out(project, ["Bob", "Cy"], tmp_path, Terms(1, checks=True))
        for packet, is_careful in zip(packets, (True, False), strict=True):
            with Project(packet) as own:
                for asked in rating.questions(own, "t"):
                    answer = None if asked.is_check and is_careful else is_careful
                    own.apply("t", asked.answer(own, "t", answer))
                assert not list(rating.questions(own, "t"))
            mootmap.merge(project, packet)
        assert {node.ratings for node in project.graph("t").nodes.values()} == {(1, None)}
        bob, cy, *_ = mootmap.team_report(project).splitlines()
        assert "70 rated" in bob
        assert "attention" not in bob
        assert "Their ratings are not counted" in cy


def test_the_team_commands(path, tmp_path, capsys):
    mootmap.write([discussion(graph("+T +1 -1 +T", "m"))], source := tmp_path / "parsed.jsonl")
    assert [main(["convert", str(source), "-o", str(path)]) for _ in range(2)] == [0, 1]
    assert (
        main(
            [
                "team",
                "hand-out",
                str(path),
                "Bob",
                "Cy",
                "--overlap",
                "100",
                "-o",
                str(tmp_path / "out"),
            ]
        )
        == 0
    )
    packets = capsys.readouterr().out.splitlines()
    for packet in packets:
        work(packet, to("3", "2"))
    assert main(["team", "merge", str(path), *packets]) == main(["team", "status", str(path)]) == 0
    assert "Bob and Cy: 1 of 1 agree" in capsys.readouterr().out
    assert main(["agree", str(path), "--of", "relation", "-o", str(tmp_path / "labels.csv")]) == 0
    assert (tmp_path / "labels.csv").read_text().split()[1:] == ["t,3,2,supports,1.0000"]


@pytest.mark.parametrize(
    ("make", "rest", "hindrance"),
    [(lead_project, [], "nobody has reviewed"), (predicted_project, REST, "already")],
)
def test_settling_makes_no_gold_of_guesses_and_replaces_none(path, tmp_path, make, rest, hindrance):
    with make(path) as project:
        gold = dict(project.gold)
        team_of(project, tmp_path, Bob=[to("3", "2"), *rest], Cy=[to("3", "1")])
        judge = Adjudicator(project)
        (disagreement,) = judge.disagreements("t")
        assert not judge.settle(disagreement, disagreement.options[0])
        assert hindrance in judge.hindrance("t")
        assert project.gold == gold


def test_what_everyone_agrees_on_becomes_gold_and_follows_later_work(path, tmp_path):
    with lead_project(path) as project:
        (packet,) = team_of(project, tmp_path, Bob=[to("3", "2"), *REST])
        judge = Adjudicator(project)
        assert (judge.conclude("t"), judge.conclude("t")) == (True, False)
        work(packet, to("3", "4"))
        mootmap.merge(project, packet)
        assert judge.conclude("t")
        assert links(project.gold["t"]) == "+T +1 +4 +T"


def test_a_packet_cannot_change_the_topic_and_notes_stand_side_by_side(path, tmp_path):
    with lead_project(path) as project:
        packet, _ = team_of(
            project,
            tmp_path,
            Bob=[(corrections.set_note, "1", "Ironic?")],
            Cy=[(corrections.set_note, "1", "Spam")],
        )
        assert project.graph("t").nodes["1"].note == "Ironic? / Spam"
        project.apply("t", corrections.set_note(project.graph("t"), "1", "Neither"))
        assert project.graph("t").nodes["1"].note == "Neither"
    with pytest.raises(MootmapError, match="lead’s to set"):
        work(packet, (corrections.set_topic, "Another"))


def test_ratings_of_different_claims_are_never_pooled(path, tmp_path):
    with lead_project(path) as project:
        packets = mootmap.hand_out(project, ["Bob", "Cy"], tmp_path, EVERYONE)
        for packet, claim, answer in zip(packets, [(0, 7), (8, 12)], (True, False), strict=True):
            with Project(packet) as own:
                own.apply("t", corrections.set_claim(own.view("t"), "1", claim))
            work(packet, (corrections.rate, "1", "argument", answer))
            mootmap.merge(project, packet)
        assert [(r.text, r.score) for r in ratings_in([project.view("t")])] == [("text", 0)]
        assert "no shared items" in mootmap.team_report(project)


def test_a_leads_own_blind_packet_has_no_settlement_and_nothing_confirmed_in_bulk(path, tmp_path):
    with lead_project(path) as project:
        team_of(project, tmp_path, Bob=[to("3", "2")], Cy=[to("3", "4")])
        (disagreement,) = Adjudicator(project).disagreements("t")
        Adjudicator(project).settle(disagreement, disagreement.options[0])
        project.apply("t", corrections.confirm_branch(project.graph("t"), "topic"))
        (packet,) = mootmap.hand_out(project, "lead", tmp_path, Terms(blind=True))
    assert mootmap.read(packet)[0].graph is None


def test_a_vote_that_was_changed_in_bulk_is_withdrawn(path, tmp_path):
    bulk = corrections.attach_all, ["3", "4"], "2", Relation.SUPPORTS
    with lead_project(path) as project:
        team_of(project, tmp_path, Bob=[to("4", "1"), bulk], Cy=[to("4", "1")])
        assert "agree;" not in mootmap.team_report(project)


def test_copies_edited_under_one_name_are_pointed_out(path, tmp_path):
    with lead_project(path) as project:
        project.save_copy(tmp_path / "copy.mootmap")
        project.apply("t", corrections.attach(project.graph("t"), "4", "1", Relation.SUPPORTS))
        with Project(tmp_path / "copy.mootmap", "lead") as copy:
            copy.apply("t", corrections.attach(copy.graph("t"), "4", "2", Relation.SUPPORTS))
        assert "1 decision made differently under one name" in mootmap.merge(project, copy.path)
