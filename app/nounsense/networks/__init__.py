"""The stored networks that describe a compound and a sentence."""
