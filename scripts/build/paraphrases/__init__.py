"""Build the tables behind models/paraphrases."""
