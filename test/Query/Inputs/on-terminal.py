"""Runs a command with a terminal as its output, and prints the bytes that it shows."""

import contextlib
import os
import subprocess
import sys

screen, terminal = os.openpty()
with subprocess.Popen(sys.argv[1:], stdout=terminal, stderr=terminal):
    os.close(terminal)
    shown = b""
    with contextlib.suppress(OSError):  # Linux ends a terminal with EIO.
        while chunk := os.read(screen, 4096):
            shown += chunk
print(shown)
