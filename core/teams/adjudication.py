"""Lists what people disagree on, and settles each in one step that leaves a tree."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace

from mootmap.core import corrections
from mootmap.core.corrections.changes import link_change, setting
from mootmap.core.edits import IMPORTED, Action, Change, Edit, Field, Mode, Verb, latest, upheld
from mootmap.core.errors import MootmapError
from mootmap.core.graph import Graph, Link, Relation
from mootmap.core.reshaping import holders
from mootmap.core.resolve import substance
from mootmap.core.review import waiting
from mootmap.core.store.project import Project
from mootmap.core.teams import shapes
from mootmap.core.teams.decisions import Decisions, Item
from mootmap.core.teams.handing_out import team
from mootmap.core.teams.methods import DEFAULT, Kind
from mootmap.core.teams.shapes import Shape
from mootmap.core.thread import TOPIC

_ABOUT_A_SHAPE = (Field.SOURCES, Field.MERGE, Field.LINK, Field.SUMMARY)


@dataclass(frozen=True)
class Option:
    value: Shape | Link | str
    """A string is a summary."""
    people: tuple[str, ...]
    chance: float
    changes: tuple[Change, ...]
    obstacle: str = ""
    """Why it cannot be chosen."""


@dataclass(frozen=True)
class Disagreement:
    thread: str
    node: str
    options: tuple[Option, ...]
    """The aggregate's proposal is the first."""

    @property
    def is_tie(self) -> bool:
        first, second, *_ = self.options
        return not second.obstacle and first.chance - second.chance < 0.005


class Adjudicator:
    def __init__(
        self,
        project: Project,
        method: str = DEFAULT,
        chances: Mapping[Item, dict[str, float]] | None = None,
    ) -> None:
        if project.is_blind:
            raise MootmapError("Leave blind mode to see other people’s decisions.")
        self._project, self._decisions = project, Decisions.of(project)
        self._chances = (
            self._decisions.aggregated(Kind.LINK, method) if chances is None else chances
        )

    def disagreements(self, thread_id: str) -> list[Disagreement]:
        """Splits and merges come first, since links and summaries depend on them."""
        project = self._project
        edits, graph = upheld(project.log.by_thread[thread_id]), project.graph(thread_id)
        histories: defaultdict[tuple[str, Field], list[Edit]] = defaultdict(list)
        for edit in edits:
            histories[edit.change.node, edit.change.field].append(edit)
        disputes = list(shapes.disputes(edits, team(project)))
        found = [self._of_shapes(thread_id, dispute, histories) for dispute in disputes]
        held = holders(graph) if graph.is_reshaped else {}
        reshaped = {node for dispute in disputes for node in dispute.nodes}
        for node in (n for n in graph.nodes.values() if n.conflicts and n.id not in reshaped):
            links, summaries = (histories[node.id, f] for f in (Field.LINK, Field.SUMMARY))
            if len(_camps(links)) > 1 or (links and not node.link_review):
                found.append(
                    _ranked(thread_id, node.id, self._links(thread_id, node.id, links, held))
                )
            if len(_camps(summaries)) > 1:
                found.append(_ranked(thread_id, node.id, _summaries(node.id, summaries)))
        return found

    def settle(self, disagreement: Disagreement, option: Option) -> bool:
        """Returns whether the thread has become gold by it."""
        if option.obstacle:
            raise MootmapError(option.obstacle)
        action = Action("Settle a disagreement", option.changes, Mode.SETTLING)
        self._project.apply(disagreement.thread, action)
        return self.conclude(disagreement.thread)

    def conclude(self, thread_id: str) -> bool:
        """Makes a thread gold if nothing stands in the way. Returns whether its gold changed."""
        project = self._project
        if self.hindrance(thread_id) or self.disagreements(thread_id):
            return False
        action = replace(corrections.sign_off(project.graph(thread_id)), mode=Mode.SETTLING)
        signed = latest(project.log.by_thread[thread_id], Field.GOLD).get(TOPIC)
        if is_new := not signed or signed.change.value != action.changes[0].value:
            project.apply(thread_id, action)
        return is_new

    def hindrance(self, thread_id: str) -> str:
        """Why only a person may sign it off: the model's guesses must not pass for gold."""
        project, view = self._project, self._project.view(thread_id)
        signed = latest(project.log.by_thread[thread_id], Field.GOLD).get(TOPIC)
        if waiting(view) or not all(node.link.relation for node in view.shown.nodes.values()):
            return "links that nobody has reviewed"
        if thread_id in project.gold and not (signed and signed.mode is Mode.SETTLING):
            return "a gold graph already"
        return ""

    def _of_shapes(
        self,
        thread_id: str,
        dispute: shapes.Dispute,
        histories: Mapping[tuple[str, Field], list[Edit]],
    ) -> Disagreement:
        edits = [
            e for i in dispute.nodes for f in _ABOUT_A_SHAPE for e in histories.get((i, f), ())
        ]
        first = next(
            i
            for i in [*self._project.threads[thread_id].by_id, *dispute.nodes]
            if i in dispute.nodes
        )
        options = []
        for shape in dict.fromkeys(dispute.shapes.values()):
            people = tuple(name for name, theirs in dispute.shapes.items() if theirs == shape)
            losing = [e for e in edits if dispute.shapes.get(e.author, shape) != shape]
            share = len(people) / len(dispute.shapes)
            options.append(Option(shape, people, share, (_overruling(first, losing),)))
        return _ranked(thread_id, first, options)

    def _links(
        self, thread_id: str, node_id: str, history: list[Edit], held: Mapping[str, str]
    ) -> list[Option]:
        graph, item, camps = (
            self._project.graph(thread_id),
            Item(thread_id, node_id),
            _camps(history),
        )
        chances = self._chances.get(item)

        def option(link: Link, people: tuple[str, ...]) -> Option:
            label = self._decisions.label(Kind.LINK, item, link.parent, str(link.relation))
            chance = chances.get(label, 0) if chances else len(people) / sum(map(len, camps))
            link = replace(link, parent=held.get(link.parent, link.parent))
            changes = link_change(node_id, link, Verb.SET), _overruling(node_id, history)
            return Option(
                link,
                people,
                chance if people else 0,
                changes,
                _obstacle(graph, node_id, link.parent),
            )

        options = [
            option(Link(value["parent"], Relation(value["relation"])), _names(camp))
            for camp in camps
            for value in [camp[0].change.value]
        ]
        if any(o.obstacle for o in options) or len(options) == 1:
            offered = {o.value for o in options}
            options += [option(k, ()) for r in Relation if (k := Link(TOPIC, r)) not in offered]
        return options


def _obstacle(graph: Graph, node_id: str, parent: str) -> str:
    """A cycle is no obstacle where it can break at a link that is still open."""
    if parent != TOPIC and parent not in graph.nodes:
        return "That parent no longer exists."
    for above in (parent, *graph.ancestors(parent)):
        if above == node_id:
            return "That would close a cycle with links that are agreed."
        if above != TOPIC and (graph.nodes[above].conflicts or not graph.nodes[above].link_review):
            break
    return ""


def _summaries(node_id: str, history: list[Edit]) -> Iterator[Option]:
    camps = _camps(history)
    for camp in camps:
        changes = camp[0].change, _overruling(node_id, history)
        yield Option(
            changes[0].value["text"], _names(camp), len(camp) / sum(map(len, camps)), changes
        )


def _camps(history: list[Edit]) -> list[list[Edit]]:
    """Each person's last word, with those that say the same. People outrank an import."""
    last = {e.author: e for e in history if e.author != IMPORTED or e is history[-1]}
    camps = defaultdict(list)
    for edit in last.values():
        camps[repr(substance(edit))].append(edit)
    return list(camps.values())


def _names(camp: list[Edit]) -> tuple[str, ...]:
    return tuple(edit.author + " (in bulk)" * (edit.mode is Mode.BULK) for edit in camp)


def _overruling(node_id: str, edits: list[Edit]) -> Change:
    return setting(node_id, Field.SETTLEMENT, edits=sorted(edit.id for edit in edits))


def _ranked(thread_id: str, node_id: str, options: Iterable[Option]) -> Disagreement:
    ranked = sorted(options, key=lambda option: (bool(option.obstacle), -option.chance))
    return Disagreement(thread_id, node_id, tuple(ranked))
