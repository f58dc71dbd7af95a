"""Calibrate the encoder's meanings, and gather the tables that paraphrases need."""
