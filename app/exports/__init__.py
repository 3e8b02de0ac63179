"""The formats that people read, in the words of the window."""
