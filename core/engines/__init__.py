"""Engines predict a graph for a thread."""
