"""What is taken out of a thread for an export, and what a report must say about that."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from mootmap.core.analysis.sampling import SpotCheck
from mootmap.core.discussion import Discussion
from mootmap.core.errors import MootmapError
from mootmap.core.exports.pseudonyms import pseudonymised
from mootmap.core.store.project import Project


@dataclass(frozen=True)
class Extract:
    whole: Discussion
    branch: str | None = None
    is_clean: bool = False
    is_pseudonymised: bool = False
    check: SpotCheck | None = None

    @cached_property
    def counted(self) -> Discussion:
        """What figures are about. Set-aside comments count even where they are not listed."""
        return _branch_of(self.whole, self.branch) if self.branch else self.whole

    @cached_property
    def view(self) -> Discussion:
        """What is written."""
        return self.counted.cleaned() if self.is_clean else self.counted


def extracts(
    discussions: Sequence[Discussion],
    clean: bool,
    branch: str | None,
    pseudonymise: bool,
    project: Project | None,
) -> list[Extract]:
    if not discussions:
        raise MootmapError("there are no threads to write")
    if branch:
        branch = _find(discussions, branch)
        if clean and branch in discussions[0].shown.set_aside:
            raise MootmapError("that branch is set aside; keep set-aside comments to write it")
        branch = discussions[0].texts.numbers[branch] if pseudonymise else branch
    checks = [_check_of(d, project) if project and not branch else None for d in discussions]
    # Before anything is left out, as those who are left out may be named by the rest.
    wholes = pseudonymised(discussions) if pseudonymise else discussions
    return [
        Extract(whole, branch, clean, pseudonymise, check)
        for whole, check in zip(wholes, checks, strict=True)
    ]


def _check_of(discussion: Discussion, project: Project) -> SpotCheck | None:
    """A sample says nothing about another claim."""
    thread_id = discussion.thread.id
    is_same = thread_id in project.threads and (
        project.graph(thread_id).topic == discussion.shown.topic
    )
    return SpotCheck(project, thread_id) if is_same else None


def _find(discussions: Sequence[Discussion], name: str) -> str:
    """A node by its id, or else by the number that the window shows."""
    if len(discussions) > 1:
        raise MootmapError(f"a branch is of one thread, and there are {len(discussions):,}")
    nodes, numbers = discussions[0].shown.nodes, discussions[0].texts.numbers
    by_number = {numbers[i]: i for i in nodes}
    found = name if name in nodes else by_number.get(name.removeprefix("#"))
    if not found:
        raise MootmapError(f"the thread has no comment {name!r} to take a branch from")
    return found


def _branch_of(discussion: Discussion, node_id: str) -> Discussion:
    """With the path from the topic, so that every link and stance keeps its meaning."""
    whole, thread = discussion.shown, discussion.thread
    below = (node.id for node in whole.descendants(node_id))
    graph = whole.limited_to({node_id, *whole.ancestors(node_id), *below})
    cited = {source.comment for node in graph.nodes.values() for source in node.origins}
    gone = thread.by_id.keys() - cited
    comments = tuple(
        replace(c, reply_to=None) if c.reply_to in gone else c
        for c in thread.comments
        if c.id in cited
    )
    thread = replace(thread, comments=comments, kept_numbers=thread.numbers)
    return replace(discussion, thread=thread, graph=discussion.graph and graph)
