"""The `boardwright` command."""

import signal
import sys

from boardwright import _native


def main() -> int:
    # Python would put Ctrl-C off until the command had finished.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    return _native.main(sys.argv[1:])


if __name__ == "__main__":
    sys.exit(main())
