"""What goes out: the choice of comments, and the formats that programs read."""
