"""The parts of scripts/benchmark.py and scripts/measure_reliability.py."""
