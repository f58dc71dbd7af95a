"""Read and write users' lists, CSV, TSV, JSON Lines and xlsx files, a row at a time."""
