"""Plays an expert who knows the SENSEI gold trees, through the real review logic.

Each thread is predicted by heads that never saw it. Needs the `train` extra.
"""

import tempfile
from dataclasses import replace
from pathlib import Path
from uuid import uuid4

from folds import default_judge, held_out, predict
from reporting import Row, finish, parser
from sklearn.metrics import roc_auc_score

from mootmap import Discussion, Project
from mootmap.core.graph import Graph
from mootmap.core.review import Reviewer, find_parents


def keystrokes(gold: Discussion, prediction: Graph | None, folder: Path) -> int:
    """Without a prediction the topic is on show, and earlier comments are offered newest first."""
    with Project.create(folder / uuid4().hex, [replace(gold, graph=prediction)]) as project:
        reviewer, keys = Reviewer(project), 0
        reviewer.advance()
        while reviewer.place:
            right = gold.shown.nodes[reviewer.node.id].link
            if right.parent in reviewer.offers and right.parent != reviewer.parent:
                keys += 1
            elif right.parent != reviewer.parent:
                number = gold.thread.numbers[right.parent]
                assert find_parents(reviewer.view, reviewer.node.id, number)[0] == right.parent
                keys += len(f"/{number}\n")
            reviewer.parent = right.parent
            project.apply(gold.thread.id, reviewer.decision(right.relation))
            keys += 1
            reviewer.advance()
        nodes = project.graph(gold.thread.id).nodes
    assert all(nodes[i].link == node.link for i, node in gold.shown.nodes.items())
    return keys


def main() -> None:
    data, judge = parser(__doc__).parse_args().data, default_judge()
    threads = [
        (d, predict(d, *heads, judge)) for fold, *heads in held_out(data, judge) for d in fold
    ]
    with tempfile.TemporaryDirectory() as folder:
        assisted = sum(keystrokes(d, graph, Path(folder)) for d, graph in threads)
        unassisted = sum(keystrokes(d, None, Path(folder)) for d, _ in threads)
    pairs = [(n, d.shown.nodes[n.id].link) for d, graph in threads for n in graph.nodes.values()]
    links = [(n.link == right, n.confidence) for n, right in pairs]
    parents = [(n.link.parent == right.parent, n.parent_confidence) for n, right in pairs]
    relations = [
        (n.link == right, n.relation_confidence)
        for n, right in pairs
        if n.link.parent == right.parent
    ]
    each = f"{assisted / len(pairs):.2f} against {unassisted / len(pairs):.2f} a comment"
    finish(
        [
            Row(
                "Keystrokes, share of those without the model",
                assisted / unassisted,
                0.5,
                True,
                each,
            ),
            Row("  with a model that is never wrong", len(pairs) / unassisted),
            Row("AUC of confidence: whole links", roc_auc_score(*zip(*links, strict=True)), 0.82),
            Row("  parents", roc_auc_score(*zip(*parents, strict=True))),
            Row(
                "  relations, where the parent is right",
                roc_auc_score(*zip(*relations, strict=True)),
            ),
        ]
    )


if __name__ == "__main__":
    main()
