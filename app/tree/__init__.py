"""Laying out, drawing and handling the tree."""
