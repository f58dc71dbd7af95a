"""Train a model. This is `nounsense train`, with the same arguments."""

import sys

from nounsense.cli import main

if __name__ == "__main__":
    main(["train", *sys.argv[1:]])
