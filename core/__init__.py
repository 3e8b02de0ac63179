"""Graphs, formats, engines, metrics and the project store. No Qt, no torch."""
