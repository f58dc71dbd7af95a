"""Build the tables behind models/phrases."""
