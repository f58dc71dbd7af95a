"""Interprets English noun compounds."""
