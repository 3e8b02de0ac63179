"""Splitting into debates without a window: the one road for the command and for scripts."""

from mootmap.core.analysis import subjects
from mootmap.core.analysis.clustering import Embeddings
from mootmap.core.analysis.debates import Split
from mootmap.core.discussion import Discussion
from mootmap.core.errors import ModelError
from mootmap.core.models.catalog import EMBEDDER
from mootmap.core.progress import Listener, Notice


def find_debates(
    discussion: Discussion,
    detail: int = 0,
    *,
    offline: bool = False,
    listen: Listener | None = None,
) -> Split:
    """A proposal, to adjust or to pass to `debate_threads`. It fetches a missing model."""
    listen = listen or (lambda event: None)
    if not EMBEDDER.is_downloaded:
        if offline:
            raise ModelError(f"{EMBEDDER.name}: not on this machine; run once without --offline")
        listen(Notice(f"{EMBEDDER.name} is not on this machine; fetching it from Hugging Face."))
    return subjects.propose(discussion, Embeddings(), detail, listen)
