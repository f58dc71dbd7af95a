"""The two small networks that views run, and (in `distil`) how they are made."""
