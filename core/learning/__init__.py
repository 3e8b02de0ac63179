"""Learning from what people reviewed, as far as that needs no torch."""
