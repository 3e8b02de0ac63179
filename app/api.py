"""The names that `import mootmap` offers. docs/python.md describes them."""

from mootmap.app.debating import find_debates
from mootmap.app.rating import rate
from mootmap.app.reading import list_threads, read
from mootmap.app.writing import write
from mootmap.core import corrections
from mootmap.core.analysis.debate_threads import gather
from mootmap.core.analysis.debate_threads import threads_of as debate_threads
from mootmap.core.discussion import Discussion
from mootmap.core.engines.parsing import Options
from mootmap.core.engines.running import model_path, parse, parse_project
from mootmap.core.errors import MootmapError
from mootmap.core.exports.graphml import to_networkx
from mootmap.core.formats import Choices, account, read_text
from mootmap.core.graph import Relation, Stance
from mootmap.core.metrics import score
from mootmap.core.quality.assessing import assess
from mootmap.core.store.project import Project
from mootmap.core.teams.adjudication import Adjudicator
from mootmap.core.teams.handing_out import Terms, hand_out
from mootmap.core.teams.merging import merge
from mootmap.core.teams.report import as_text as team_report
from mootmap.core.teams.vote_tables import agree

__all__ = [
    "Adjudicator",
    "Choices",
    "Discussion",
    "MootmapError",
    "Options",
    "Project",
    "Relation",
    "Stance",
    "Terms",
    "account",
    "agree",
    "assess",
    "corrections",
    "debate_threads",
    "find_debates",
    "gather",
    "hand_out",
    "list_threads",
    "merge",
    "model_path",
    "parse",
    "parse_project",
    "rate",
    "read",
    "read_text",
    "score",
    "team_report",
    "to_networkx",
    "write",
]
