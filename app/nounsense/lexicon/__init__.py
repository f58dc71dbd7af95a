"""WordNet's facts: senses, links and information content."""
