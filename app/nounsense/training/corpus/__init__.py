"""Parse a corpus once, then count what the models need from the parse."""
