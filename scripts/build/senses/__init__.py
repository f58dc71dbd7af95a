"""Work out compounds' likely senses, and acquire the software and law sublanguages."""
