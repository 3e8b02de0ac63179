from dataclasses import asdict, replace

import networkx
import pytest
from builders import discussion, graph, graphs, predicted_project
from hypothesis import given
from rouge_score.rouge_scorer import RougeScorer
from sklearn.metrics import f1_score

import mootmap
from mootmap import MootmapError, corrections
from mootmap.core import metrics
from mootmap.core.scoreboard import Scoreboard


def test_scores_match_values_worked_out_by_hand():
    # Gold:      1 for, 2 against, 3 for, 4 against, 5 against.
    # Predicted: 1 for, 2 for, 3 against, 4 against; 5 is set aside.
    scores = metrics.compare(graph("+T -1 -2 -T +4"), graph("+T +1 -1 -T ?4"))
    assert asdict(scores) == pytest.approx(
        {
            "position_f1": 2 * 4 / (6 + 5),  # the root, 1, 2 and 4 keep their paths
            "stance_f1": (2 / 4 + 2 / 5 + 0) / 3,  # for, against, missing
            # 34 and 27 word pairs; "2 supports", a "Comment 1" and a "1: point" go unmatched.
            "rouge2": 2 * 24 / (34 + 27),
            "summary_rouge2": 4 / 5,
            "parent_accuracy": 3 / 5,
            "relation_f1": (2 / 4 + 4 / 5 + 0) / 3,
            "edit_distance": 1 + 2 + 2,
        }
    )


def test_a_wrong_parent_misplaces_everything_below_it():
    scores = metrics.compare(graph("+T +T -2 -3"), graph("+T +1 -2 -3"))
    assert (scores.position_f1, scores.parent_accuracy) == (2 / 5, 3 / 4)


@given(graphs(signs="+-"))
def test_a_graph_is_perfect_against_itself_in_any_order(tree):
    reordered = replace(tree, nodes=dict(reversed(tree.nodes.items())))
    assert list(asdict(metrics.compare(tree, reordered)).values()) == [1, 1, 1, 1, 1, 1, 0]


@given(graphs(4, 4, signs="+-"), graphs(3, 5))
def test_scores_agree_with_other_implementations(gold, predicted):
    scores = metrics.compare(gold, predicted)
    stances = [[str(g.stances.get(i)) for i in gold.nodes] for g in (gold, predicted)]
    assert scores.stance_f1 == pytest.approx(f1_score(*stances, average="macro"))
    trees = [mootmap.to_networkx(discussion(g).cleaned()) for g in (gold, predicted)]
    paths = [{tuple(networkx.shortest_path(t, node, "topic")) for node in t} for t in trees]
    assert scores.position_f1 == pytest.approx(2 * len(paths[0] & paths[1]) / sum(map(len, paths)))
    searched = networkx.graph_edit_distance(
        *trees,
        node_subst_cost=lambda a, b: 0 if a["label"] == b["label"] else 99,
        edge_match=lambda a, b: a["relation"] == b["relation"],
    )
    assert scores.edit_distance == searched


def test_rouge_is_rouge_score_with_stemming():
    texts = (
        "Fares keep rising\nand trains run late",
        "The fare kept rising and\ntrains running late",
    )
    expected = RougeScorer(["rouge2"], use_stemmer=True).score(*texts)["rouge2"].fmeasure
    assert metrics.rouge2(*texts) == expected > 0.4


def test_threads_pair_by_id_and_missing_ones_are_reported():
    gold = [discussion(graph("+T -1"), i) for i in "abc"]
    predicted = [discussion(graph("+T +T"), "b"), discussion(graph("+T -1"), "a")]
    report = mootmap.score(gold, predicted)
    assert report.mean.position_f1 == pytest.approx((1 + 2 / 3) / 2)
    assert report.notes == ("No prediction for 1 gold thread; the means leave those out.",)
    with pytest.raises(MootmapError, match="no thread id is in both"):
        mootmap.score(gold, [discussion(graph("+T"), "z")])


def test_the_overlay_names_what_differs():
    found = metrics.differences(graph("+T -1 -2 ?T ?T"), graph("+T +1 -1 ?1 -1"))
    assert found == {"2": "relation", "3": "parent", "5": "relation"}


def test_the_curve_follows_edits_and_undo_while_the_model_score_stays(tmp_path):
    with predicted_project(tmp_path / "p.mootmap") as project:
        project.apply("t", corrections.attach(project.graph("t"), "3", "2", "attacks"))
        project.undo()
        project.redo()
        curve = Scoreboard().curve(project.scorable())
    assert [scores.position_f1 for _, scores in curve.points] == [0.8, 1, 0.8, 1]
    assert curve.model.position_f1 == 0.8
