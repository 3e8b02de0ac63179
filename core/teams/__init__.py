"""Several annotators with no server: packets, merging, agreement and adjudication."""
