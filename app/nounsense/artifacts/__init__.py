"""Read, write and verify the folders under models/."""
