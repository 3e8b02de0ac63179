"""What can be read off a graph: its balance, its repeated points, and how far to trust it."""
