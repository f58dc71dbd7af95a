"""`python -m nounsense` is the `nounsense` command."""

from nounsense.cli import main

if __name__ == "__main__":
    main()
