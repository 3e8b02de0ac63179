"""A module for each command, with `add_arguments` and `run`, and what they share."""
