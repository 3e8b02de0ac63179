"""The parts that the window places."""
