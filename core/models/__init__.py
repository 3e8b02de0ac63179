"""Fetching, converting and running model weights."""
