"""The views of a thread or a project, one to a tab."""
