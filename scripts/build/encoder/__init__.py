"""Train the compound encoder's teacher, and distil the encoder from it."""
