"""Train the sense ranker, and acquire the built-in restrictions."""
