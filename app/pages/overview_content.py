"""What the overview shows, worked out at once from a snapshot, so that a worker can do it."""

from mootmap.app.highlights import Highlights
from mootmap.core.analysis.grouping import Grouped
from mootmap.core.discussion import SIDES, Discussion
from mootmap.core.quality import topics

TOPICS = 7


class Content:
    def __init__(self, view: Discussion, groups: Grouped, model: topics.Model | None) -> None:
        highlights = Highlights(view, groups)
        overview = highlights.overview
        self.view, self.basis = view, highlights.basis
        self.balance, self.people = overview.balance(), overview.people()
        self.main_points = {side: highlights.main_points(side) for side in SIDES}
        self.strongest = {side: highlights.strongest(side) for side in SIDES}
        self.contested, self.unanswered = highlights.contested(), highlights.unanswered()
        self.every_unanswered = overview.unanswered()
        profile = list(model.profile(view).items())[:TOPICS] if model else []
        off_topic = list(overview.off_topic().nodes)
        self.topics = profile + [("Off topic", off_topic)] * bool(off_topic)
