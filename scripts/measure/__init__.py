"""Measure accuracy, speed and reliability."""
