import csv
import random

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.metrics import cohen_kappa_score

import mootmap
from mootmap.app.cli import main
from mootmap.core.teams.aggregation import aggregate, verdicts
from mootmap.core.teams.agreement import Agreement
from mootmap.core.teams.methods import METHODS
from mootmap.core.teams.votes import Votes


def votes_of(**people):
    """A letter for each item; a dot leaves it out."""
    return Votes.of(
        (i, name, label)
        for name, row in people.items()
        for i, label in enumerate(row)
        if label != "."
    )


def crowd(skills, items=200, labels="ab", seed=0):
    chance = random.Random(seed)
    truth = {str(i): chance.choice(labels) for i in range(items)}
    rows = [
        (i, f"p{n}", right if chance.random() < skill(int(i)) else chance.choice(labels))
        for i, right in truth.items()
        for n, skill in enumerate(skills)
    ]
    return rows, truth


def right(found, truth):
    return np.mean([found[i][0] == label for i, label in truth.items()])


@given(
    st.lists(st.tuples(st.sampled_from("abc."), st.sampled_from("abc.")), min_size=1, max_size=30)
)
def test_kappa_is_scikit_learns_on_the_shared_items(rows):
    first, second = zip(*rows, strict=True)
    pair = Agreement(votes_of(ann=first, bob=second, cy="aab")).pair("ann", "bob")
    shared = [row for row in rows if "." not in row]
    assert (pair.shared, pair.same) == (len(shared), sum(a == b for a, b in shared))
    if len({label for row in shared for label in row}) > 1:
        assert pair.kappa == pytest.approx(cohen_kappa_score(*zip(*shared, strict=True)))
    else:
        assert pair.kappa is None


def test_alpha_of_krippendorffs_worked_example():
    votes = votes_of(a="123321412...", b="1233224125.3", c=".3332342251.", d="12332441251.")
    assert Agreement(votes).alpha == pytest.approx(0.743, abs=0.001)


def test_the_confusion_matrix_counts_pairs_of_people():
    agreement = Agreement(votes_of(ann="aab", bob="abb", cy="a.."))
    assert agreement.votes.labels == ["a", "b"]
    assert agreement.confusion.tolist() == [[3, 1], [1, 1]]


def test_reliability_takes_fifty_shared_items():
    row = "ab" * 25
    agreement = Agreement(votes_of(ann=row, bob="ba" * 5 + row[10:], cy=row[:49]))
    assert agreement.reliabilities == pytest.approx({"ann": 0.6, "bob": 0.6})
    assert agreement.task_average == pytest.approx(0.6)
    assert Agreement(votes_of(ann=row[:49], bob=row[:49])).task_average is None


@pytest.mark.parametrize("method", ["wa", "mace", "ia"])
def test_careful_people_outweigh_more_guessers(method):
    rows, truth = crowd([lambda _: 0.9] * 3 + [lambda _: 0.0] * 6)
    votes = Votes.of(rows)
    found, plain = (verdicts(votes, aggregate(votes, m)) for m in (method, "majority"))
    assert right(found, truth) > max(0.95, right(plain, truth) + 0.05)


def test_mace_is_in_step_with_crowd_kit():
    import pandas
    from crowdkit.aggregation import MACE

    rows, _ = crowd([lambda _, s=s: s for s in (0.8, 0.6, 0.5, 0.2, 0.0)], 150, "abc")
    theirs = MACE(n_restarts=2).fit(pandas.DataFrame(rows, columns=["task", "worker", "label"]))
    votes = Votes.of(rows)
    expected = theirs.probas_.loc[votes.items, votes.labels].to_numpy()
    assert np.abs(aggregate(votes, "mace") - expected).mean() < 0.02


def save(path, rows, **dialect):
    with path.open("w", newline="", encoding="utf-8") as file:
        csv.writer(file, **dialect).writerows(rows)
    return path


def test_the_instance_based_method_learns_who_knows_which_topic(tmp_path):
    skills = [lambda i, n=n: 0.95 if i % 3 == n % 3 else 0.0 for n in range(6)]
    rows, truth = crowd(skills, 450, "abc")
    table = [(*row, f"topic {int(row[0]) % 3}", truth[row[0]] * (int(row[0]) < 30)) for row in rows]
    path = save(tmp_path / "votes.csv", [("item", "annotator", "label", "topic", "gold"), *table])
    found = mootmap.agree(path, "ia")
    assert right(found, truth) > max(0.9, right(mootmap.agree(path, "mace"), truth) + 0.1)
    assert all(found[str(i)] == (truth[str(i)], 1) for i in range(30))


@pytest.mark.parametrize("method", METHODS)
def test_agree_reads_a_table_as_people_save_it(tmp_path, capsys, method):
    rows = [
        ["Round two"],
        [],
        ["Label", "ANNOTATOR ", "Item"],
        *(["-1", f"{name}@example.org", "7"] for name in ("ann", "bob")),
        ["-1.0", "cy@example.org", "7.0"],
        ["=Yes", "ann@example.org", "8"],
        ["=yes", "bob@example.org", "8"],
        ["", "cy@example.org", "8"],
    ]
    votes, out = save(tmp_path / "votes.csv", rows, delimiter=";"), tmp_path / "out.csv"
    assert main(["agree", str(votes), "--method", method, "-o", str(out)]) == 0
    found = list(csv.DictReader(out.read_text().splitlines()))
    assert [(row["item"], row["label"]) for row in found] == [("7", "-1"), ("8", "'=Yes")]
    assert all(0.5 < float(row["probability"]) <= 1 for row in found)
    assert "5 votes by 3 annotators on 2 items" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("item,label\n1,a\n", "no column 'annotator'"),
        ("item,annotator,label\n1,,a\n", "line 2 has a label but no annotator"),
        ("item,annotator,label\n1,a,y\n,b,y\n", "line 3 has a label but no item"),
        ("item,annotator,label\n", "no votes"),
        (
            "item,annotator,label\n" + "".join(f"1,p{n},l{n}\n" for n in range(1001)),
            "limit of 1,000",
        ),
    ],
    ids=["column", "annotator", "item", "empty", "labels"],
)
def test_agree_names_what_is_wrong_and_keeps_the_old_output(tmp_path, capsys, text, cause):
    (votes := tmp_path / "votes.csv").write_text(text)
    (out := tmp_path / "out.csv").write_text("old")
    assert main(["agree", str(votes), "-o", str(out)]) == 1
    (line,) = capsys.readouterr().err.splitlines()
    assert "votes.csv" in line
    assert cause in line
    assert out.read_text() == "old"
