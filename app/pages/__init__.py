"""The views of a thread or a project, one to a tab."""

PAGES = ("Tree", "Outline", "Map", "Overview", "Points", "Review", "Dashboard")
