"""Build models/phrasing, which finds noun groups and reads noun phrases."""
