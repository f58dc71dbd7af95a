"""Acquire co-occurrence restrictions from a corpus, and disambiguate word pairs with them."""
