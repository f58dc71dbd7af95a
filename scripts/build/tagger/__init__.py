"""Training data and the training loop for the serving tagger."""
