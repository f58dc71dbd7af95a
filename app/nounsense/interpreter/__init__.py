"""The one object behind HTTP, the command line and Python, and the steps that it takes."""
