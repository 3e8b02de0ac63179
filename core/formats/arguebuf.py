"""arguebuf's JSON: atoms and schemes, by id, with edges between them."""

from mootmap.core.discussion import Discussion
from mootmap.core.formats import maps
from mootmap.core.formats.maps import Scheme, Statement
from mootmap.core.formats.records import Record, child, first_text, optional_child, text
from mootmap.core.graph import Relation

_SCHEMES = {
    "support": Scheme(Relation.SUPPORTS),
    "attack": Scheme(Relation.ATTACKS),
    "rephrase": Scheme(None, "rephrase"),
    "preference": Scheme(None, "preference"),
}


def recognises(record: Record) -> bool:
    return isinstance(record.get("nodes"), dict) or "schemaVersion" in record


def read(records: list[Record], name: str) -> list[Discussion]:
    return [_map(record, name) for record in records]


def _map(record: Record, name: str) -> Discussion:
    nodes, arrows = _members(record, "nodes"), _members(record, "edges").values()
    statements = {
        i: Statement(first_text(child(node, "atom"), "text"))
        for i, node in nodes.items()
        if "atom" in node
    }
    schemes = {i: _scheme(child(node, "scheme")) for i, node in nodes.items() if "scheme" in node}
    edges, notes = maps.through_schemes(
        statements, schemes, [(text(arrow, "source"), text(arrow, "target")) for arrow in arrows]
    )
    main = first_text(record, "majorClaim", "major_claim") or None
    return maps.fitted(name, name, statements, edges, main, notes)


def _members(record: Record, key: str) -> dict[str, Record]:
    members = optional_child(record, key)
    return {i: child(members, i) for i in members}


def _scheme(scheme: Record) -> Scheme:
    return next((_SCHEMES[key] for key in scheme if key in _SCHEMES), Scheme(None, "untyped"))
