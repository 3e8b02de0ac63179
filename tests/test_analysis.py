from dataclasses import replace

import numpy as np
import pytest
from builders import graph, predicted_project, thread_of

from mootmap import corrections
from mootmap.core.analysis import dashboard
from mootmap.core.analysis.clustering import MAX_LINKED, Embeddings, cluster
from mootmap.core.analysis.filters import Filter
from mootmap.core.analysis.grouping import groups
from mootmap.core.analysis.overview import Overview
from mootmap.core.analysis.sampling import SpotCheck, share
from mootmap.core.discussion import Discussion, Standing
from mootmap.core.graph import Review

CAMPAIGN = "As a local resident I strongly urge the council to keep weekly rounds."


def debate(links, authors, reviewed=""):
    tree = graph(links, "m")
    tree = tree.with_nodes(replace(tree.nodes[i], link_review=Review.CONFIRMED) for i in reviewed)
    return Discussion(thread_of(*(("Text", None, author) for author in authors)).thread, tree)


def test_the_balance_counts_people_and_what_rests_on_unreviewed_links():
    overview = Overview(debate("+T -1 -1 -2 +T ?T", "abbacd", reviewed="124"))
    sizes = {side: (f.comments, f.people, f.unreviewed) for side, f in overview.balance().items()}
    assert sizes == {"For": (3, 2, 1), "Against": (2, 1, 1), "Set aside": (1, 1, 1)}


def test_a_reviewed_link_under_an_unreviewed_one_still_rests_on_the_model():
    assert Overview(debate("+T -1", "ab", reviewed="2")).figure(["2"]).unreviewed == 1


def test_each_person_is_counted_once():
    people = Overview(debate("+T +T -T -T +T", "aabcc")).people()
    assert [figure.people for figure in people.values()] == [1, 1, 1]
    assert people["On both sides"].nodes == ("4", "5")


def test_contested_points_and_unanswered_attacks():
    overview = Overview(debate("+T -1 -1 -T +4 -4 -2 +3", "abcdefgh"))
    assert [contest.node for contest in overview.contested()] == ["4", "1", "2"]
    assert overview.unanswered().nodes == ("3", "6", "7")


def test_filters_combine():
    view = debate("+T -1 -1 -T", "abbb", reviewed="2")
    assert Filter().select(view) is None
    assert Filter(Standing.AGAINST, "b", state="Unreviewed").select(view) == {"3", "4"}


@pytest.mark.parametrize("size", [60, 200, 5000])
@pytest.mark.parametrize(
    ("true_share", "misses", "false_alarms"),
    [
        (0.5, 0.3, 0.3),
        (0.3, 0.5, 0.05),
        (0.1, 0.2, 0.2),
        (0.5, 0.02, 0.02),
        (0.6, 0.9, 0.9),
        (0.04, 0.1, 0),
    ],
)
def test_the_interval_covers_the_true_share(size, true_share, misses, false_alarms):
    chance = np.random.default_rng(0)
    truth = np.arange(size) < true_share * size
    predicted = truth ^ (chance.random(size) < np.where(truth, misses, false_alarms))
    shares = []
    for _ in range(400):
        order = chance.permutation(size)
        shares.append(share(predicted[order].tolist(), truth[order[:50]].tolist()))
    assert np.mean([s.low <= truth.mean() <= s.high for s in shares]) >= 0.925
    assert np.mean([s.estimate for s in shares]) == pytest.approx(truth.mean(), abs=0.015)


def test_a_good_model_narrows_the_interval_and_a_whole_sample_closes_it():
    truth = [True, False] * 500
    good, useless = share(truth, truth[:50]), share([True] * 1000, truth[:50])
    assert good.high - good.low < 0.5 * (useless.high - useless.low)
    whole = share([True] * 4, truth[:4])
    assert (whole.low, whole.estimate, whole.high) == (0.5, 0.5, 0.5)


def test_a_check_resumes_ignores_corrections_and_lapses_with_the_topic(tmp_path):
    with predicted_project(tmp_path / "p.mootmap") as project:
        while (check := SpotCheck(project, "t")).next:
            assert not check.shares()
            project.apply("t", check.label(check.next, "For" if check.next == "1" else "Against"))
        project.apply("t", corrections.flip(project.graph("t"), "1"))
        result = SpotCheck(project, "t").shares()["For"]
        assert (result.model, result.estimate) == (0.75, 0.25)
        project.apply("t", corrections.set_topic(project.graph("t"), "The opposite"))
        assert not SpotCheck(project, "t").checked


def responses(*texts):
    tree = graph("+T " * len(texts), "m")
    return Discussion(
        thread_of(*texts).thread,
        tree.with_nodes(replace(n, summary=texts[int(n.id) - 1]) for n in tree.nodes.values()),
    )


def test_copied_text_is_found_without_a_model_though_people_add_their_own():
    view = responses(
        f"Dear all. {CAMPAIGN}", "Rats.", f"{CAMPAIGN.upper()} I have twins.", CAMPAIGN
    )
    first = groups(view, None)[Standing.FOR][0]
    assert (first.name, first.nodes, first.copies) == (CAMPAIGN, ("1", "3", "4"), 3)


def test_points_are_grouped_by_meaning(default_models):
    view = responses(
        "Rubbish that is left for a fortnight attracts rats.",
        "Families with babies have too many nappies to wait.",
        "Rodents and vermin feed on old waste.",
        "Parents of infants fill up with dirty diapers in days.",
    )
    assert {frozenset(g.nodes) for g in groups(view, Embeddings())[Standing.FOR]} == {
        frozenset("13"),
        frozenset("24"),
    }


def test_more_texts_than_can_be_linked_still_find_their_clusters():
    chance, kinds = np.random.default_rng(0), np.arange(2 * MAX_LINKED + 5) // 7 % 3
    vectors = (np.eye(20)[kinds] + chance.normal(0, 0.05, (len(kinds), 20))).astype(np.float32)
    labels = cluster(vectors, np.eye(20, dtype=np.float32)[19])
    assert len(set(labels)) == len(set(zip(labels, kinds, strict=True))) == 3


def test_the_dashboard_compares_versions_and_counts_confusions(tmp_path):
    with predicted_project(tmp_path / "p.mootmap") as project:
        project.start_prediction("t", graph("+T -1 -1 -T", model="newer"))
        project.stop_predicting()
        project.apply("t", corrections.flip(project.graph("t"), "4"))
        figures = dashboard.dashboard(dashboard.snapshots(project))
    assert {v: s.edit_distance for v, s in figures.by_version.items()} == {"m": 3, "newer": 3}
    assert [s.edit_distance for s in figures.by_thread["t"]] == [3, 2]
    assert figures.confusion == {
        ("supports", "supports"): 1,
        ("attacks", "attacks"): 1,
        ("supports", "attacks"): 1,
    }
    assert (figures.wrong_parents, figures.progress["t"]) == (1, {None: 3, "corrected": 1})
