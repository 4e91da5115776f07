"""The `storydeck` command."""

import signal
import sys

from ._native import command


def main() -> int:
    # Python's own handler would hold Ctrl-C back until the command was over.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    return command(["storydeck", *sys.argv[1:]])


if __name__ == "__main__":
    sys.exit(main())
