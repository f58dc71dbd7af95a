"""What a compound means: its predicate and its paraphrase."""
