"""Where a comment's claim is, and the paper's two questions about it."""

from mootmap.core.corrections.changes import claim_change, node_in, rating_change, setting
from mootmap.core.discussion import Discussion
from mootmap.core.edits import Action, Field
from mootmap.core.errors import MootmapError
from mootmap.core.graph import Graph, Span

QUESTIONS = {
    Field.ARGUMENT: "Whatever your own view: would you advise a friend to use this argument, "
    "as it is, in a speech on the topic?",
    Field.ANALYSIS: "Would you advise them to defend the argument with this analysis, as it is?",
}


def set_claim(view: Discussion, node_id: str, claim: Span | None) -> Action:
    """Offsets in the node's text, in code points. None restores the automatic split."""
    node = node_in(view.shown, node_id)
    text = view.texts.by_id[node_id].text
    if claim and not (0 <= claim[0] < claim[1] <= len(text) and text[slice(*claim)].strip()):
        raise MootmapError("Select the words that state the claim.")
    change = claim_change(node, claim)
    return Action("Mark the claim", () if claim == node.claim else (change,))


def rate(graph: Graph, node_id: str, part: Field | str, is_good: bool) -> Action:
    """`part` is "argument" or "analysis"."""
    if part not in QUESTIONS:
        raise MootmapError("Only an argument or an analysis can be rated.")
    change = rating_change(node_in(graph, node_id), graph.topic, Field(part), int(is_good))
    return Action(f"Rate the {part}", (change,))


def attention_check(node_id: str, is_passed: bool) -> Action:
    return Action("Rate the argument", (setting(node_id, Field.ATTENTION, passed=is_passed),))
