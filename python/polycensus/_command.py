"""The `polycensus` command that pip installs."""

import signal
import sys

from . import _native


def main() -> int:
    # The command handles Ctrl-C itself.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    return _native.command_line(sys.argv)
