"""Running a reader in a process of its own, where a native library cannot take the server down."""

import pickle
import subprocess
import sys
from pathlib import Path
from typing import Any

MAX_SECONDS = 60


def run_isolated(program: str, *arguments: object) -> Any:
    """What a program of this folder makes of its arguments, or None if it fails or takes too long.

    The program gets the pickled arguments on standard input, and pickles its own result.
    """
    command = [sys.executable, "-P", Path(__file__).with_name(program)]
    given = pickle.dumps(arguments)
    try:
        done = subprocess.run(
            command, input=given, capture_output=True, check=True, timeout=MAX_SECONDS
        )
    except subprocess.SubprocessError:
        return None
    return pickle.loads(done.stdout)
