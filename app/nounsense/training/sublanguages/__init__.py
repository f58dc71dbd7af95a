"""Acquire a sublanguage's co-occurrence restrictions from a parsed corpus."""
