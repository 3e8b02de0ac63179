"""Argument quality and relevance, after the ArgAnalysis35K paper."""
