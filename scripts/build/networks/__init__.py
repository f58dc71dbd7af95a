"""What the steps that train a network share."""
