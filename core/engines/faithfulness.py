"""Checks by wording alone that a summary says what its passage says."""

import re

from mootmap.core import text
from mootmap.core.engines.passages import source_sentences

DENIAL = re.compile(
    r"\b(?:not|no(?![,.!])|never|nothing|nobody|none|neither|nor|cannot|hardly|without"
    r"|(?:do|does|did|is|ca|wo)nt)\b|n['’]t\b",
    re.IGNORECASE,
)
_CLAUSE_END = re.compile(r"[.,;:!?]| but | because ")
SOMEONE_ELSES = re.compile(
    r"\b(?:suggest|impl[iy]|claim|pretend|assum|myth|notion|idea|supposed|apparently|alleg"
    r"|(?:you|they|people|article) (?:\w+ )?(?:think|believe|say|said|argue|reckon))",
    re.IGNORECASE,
)


def keeps_to_source(summary: str, passage: str) -> bool:
    """Its words are the passage's, it keeps what is denied, and the view is the commenter's own."""
    terms = set(text.terms(summary))
    invented = terms.difference(text.terms(passage))
    if not terms or len(invented) > len(terms) / 4 or any(t[:1].isdigit() for t in invented):
        return False
    sources = source_sentences(passage, summary)
    if not sources or any(source.endswith("?") for source in sources):
        return False
    if SOMEONE_ELSES.search(sources[0]) and not SOMEONE_ELSES.search(summary):
        return False
    ours, theirs = _denials(summary), _denials(" ".join(sources))
    is_added = any(not any(mine & other or mine == other for other in theirs) for mine in ours)
    is_dropped = not ours and any(scope & terms or not scope for scope in theirs)
    return not is_added and not is_dropped


def _denials(statement: str) -> list[set[str]]:
    """For each denial, the first few terms after it in its clause."""
    clauses = (_CLAUSE_END.split(statement[m.end() :], 1)[0] for m in DENIAL.finditer(statement))
    return [set(text.terms(clause)[:3]) for clause in clauses]
