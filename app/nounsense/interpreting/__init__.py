"""The steps behind `Interpreter`: find a model by name, and answer many compounds at once."""
