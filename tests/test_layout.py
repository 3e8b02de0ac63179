from itertools import pairwise

import pytest
from builders import graph, graphs
from hypothesis import given

from mootmap.app.tree.layout import CARD_HEIGHT, CARD_WIDTH, MAX_DROP, ROW, Layout


@given(graphs(max_size=40))
def test_cards_never_overlap_and_parents_sit_midway(tree):
    layout = Layout(tree)
    columns = {}
    for node in tree.descendants():
        x, y = layout.corners[node.id]
        columns.setdefault(x, []).append(y)
        assert layout.at(x + CARD_WIDTH - 1, y + CARD_HEIGHT - 1) == node.id
    assert all(
        below - above >= ROW - 1e-6 for tops in columns.values() for above, below in pairwise(tops)
    )
    for parent, children in tree.children.items():
        if children:
            first, last = (layout.corners[children[end]][1] for end in (0, -1))
            expected = min((first + last) / 2, first + MAX_DROP * ROW)
            assert layout.corners[parent][1] == pytest.approx(expected, abs=1e-6)


def test_a_leaf_tucks_in_beside_a_wide_branch():
    layout = Layout(graph("+T +T -1 -1 -1 -1 -1"))
    assert layout.corners["2"][1] - layout.corners["1"][1] == ROW


def test_a_collapsed_branch_takes_no_room():
    assert Layout(graph("+T -1 -2 +T"), {"1"}).corners.keys() == {"topic", "1", "4"}
