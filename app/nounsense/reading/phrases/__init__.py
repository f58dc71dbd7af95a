"""Read a compound as it was typed, bracket it, and put its relation into words."""
