"""Spelling, lemmas, tags, context windows and finding compounds."""
