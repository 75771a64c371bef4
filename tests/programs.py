"""Programs of the system that some tests drive."""

import os
import shutil
import socket
import time

import pytest

START_SECONDS = 60


def installed(*names):
    """The path of the first that is here. With none the test skips, but in CI it fails."""
    folders = os.pathsep.join([os.environ["PATH"], "/usr/sbin"])
    if path := next(filter(None, (shutil.which(name, path=folders) for name in names)), None):
        return path
    reason = f"{names[0]} is not installed. As root on Debian, `make test` installs it."
    return pytest.fail(reason) if os.environ.get("CI") else pytest.skip(reason)


def connect_once_up(process, port, log):
    """A connection to a program that is starting."""
    deadline = time.monotonic() + START_SECONDS
    while process.poll() is None and time.monotonic() < deadline:
        try:
            return socket.create_connection(("127.0.0.1", port), START_SECONDS)
        except OSError:
            time.sleep(0.05)
    raise RuntimeError(f"{process.args[0]} did not start:\n{log.read_text()}")
