"""Labelled files, SVM fitting, calibration, evaluation, and the stored model."""
