"""Train the sentence reader's teacher, and distil the reader from it."""
