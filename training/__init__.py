"""Trains the weights in resources/weights. Needs the `train` extra."""
