from dataclasses import dataclass, replace

import pytest
from builders import graph, graphs, links, thread_of
from exporting import with_text
from hypothesis import given
from hypothesis import strategies as st

import mootmap
from mootmap import corrections
from mootmap.core.exports.pseudonyms import pseudonymised
from mootmap.core.thread import Comment

AUTHORS = ["bin_man", "Ann Smith", "@Zoë", "7", "the", "Town Resident", "王伟", "kim@social.test"]


@pytest.mark.parametrize(
    ("text", "hidden"),
    [
        ("BIN_MAN's wrong, _bin\\_man_!", "Person 1's wrong, _Person 1_!"),
        ("@Ann Smith: thanks, Ann. Annual fees.", "@Person 2: thanks, Person 2. Annual fees."),
        ("@zoë and Zoe\u0308", "@Person 3 and Person 3"),
        ("@7 has the 7 bins, u/the", "@Person 4 has the 7 bins, u/Person 5"),
        ("Town Resident likes this town. Town!", "Person 6 likes this town. Town!"),
        ("我同意王伟的看法", "我同意Person 7的看法"),
        ("@kim, or @kim@social.test", "@Person 8, or @Person 8"),
        ("/u/Some-one, @other.one and @some-one.", "/u/Person 9, @Person 10 and @Person 9."),
        ("@bin_man_2 is not @bin_man", "@Person 9 is not @Person 1"),
        ("site.test/user/lurker", "site.test/user/Person 9"),
        ("Write to a.b+c@mail.test.", "Write to [e-mail address]."),
        ("See you/them @ noon, menu/card", "See you/them @ noon, menu/card"),
    ],
)
def test_names_in_a_text_become_their_authors_pseudonyms(text, hidden):
    (result,) = pseudonymised([thread_of(*((text, None, author) for author in AUTHORS))])
    assert result.thread.comments[0].text == hidden
    assert [c.author for c in result.thread.comments] == [f"Person {n}" for n in range(1, 9)]


@given(graphs(), st.from_regex(r"[Qq]z[a-z0-9_.-]{1,8}( Qx[a-z]+)?", fullmatch=True))
def test_no_trace_of_a_name_is_left_and_the_tree_is_the_same(tree, name):
    said = f"As {name} says, @{name}"
    noted = (replace(n, note=said, group=said, conflicts=(said,)) for n in tree.nodes.values())
    made = with_text(said, tree.with_nodes(noted))
    comments = tuple(replace(c, author=name) for c in made.thread.comments)
    made = replace(made, thread=replace(made.thread, id=name, opening=said, comments=comments))
    (result,) = pseudonymised([replace(made, notes=(said,))])
    assert not [part for part in ("qz", "qx") if part in repr(result).lower()]
    assert links(result.graph) == links(tree)


def test_ids_and_unknown_fields_go_and_deleted_comments_stay_deleted():
    @dataclass(frozen=True)
    class Response(Comment):
        postcode: str = "AB1 2CD"

    comments = (
        Response("site/ann/9", "[deleted]", "[deleted]"),
        Response("x", "No", None, "site/ann/9"),
    )
    made = thread_of()
    (result,) = pseudonymised([replace(made, thread=replace(made.thread, comments=comments))])
    assert result.thread.comments == (
        Comment("1", "[deleted]", "Person 1"),
        Comment("2", "No", None, "1"),
    )


def test_a_person_has_one_pseudonym_in_all_threads():
    threads = thread_of(("Ask bobby", None, "annie")), thread_of(("Ask annie", None, "bobby"))
    said = [(c.author, c.text) for d in pseudonymised(threads) for c in d.thread.comments]
    assert said == [("Person 1", "Ask Person 2"), ("Person 2", "Ask Person 1")]


def test_a_branch_hides_the_names_of_those_outside_it_and_keeps_its_split(tmp_path):
    text = "Bartholomew_the_third is wrong. Rats matter."
    made = thread_of(("Hi", None, "Bartholomew_the_third"), (text, None, "annie"))
    made = replace(made, graph=replace(graph("+T -T"), topic=made.thread.topic))
    with mootmap.Project.create(tmp_path / "p.mootmap", [made], "me") as project:
        split = corrections.split(project.graph("t"), made.thread, "2", text.index("Rats"))
        project.apply("t", split)
        mootmap.write(project.discussions(), tmp_path / "all.jsonl", pseudonymise=True)
        mootmap.write(project.discussions(), tmp_path / "2.jsonl", pseudonymise=True, branch="2")
    for name, expected in (("all", ["Hi", "Rats matter."]), ("2", [])):
        (back,) = mootmap.read(tmp_path / f"{name}.jsonl")
        assert {c.text for c in back.texts.comments} == {"Person 1 is wrong.", *expected}
