"""The parts of python -m scripts.measure.speed and python -m scripts.measure.reliability."""
