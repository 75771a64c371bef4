"""Calling the browser's pure functions from Python, under Node."""

import json
import subprocess
import sys
from pathlib import Path

NODE = Path(sys.executable).with_name("node")
SCRIPTS = Path(__file__).parents[2] / "assets/js"


def call(function, argument):
    """What an async JavaScript function returns for some JSON. `load(path)` imports a module."""
    program = f"""
        import {{ json }} from "node:stream/consumers";
        const load = (path) => import("{SCRIPTS.as_uri()}/" + path);
        console.log(JSON.stringify(await ({function})(await json(process.stdin))));
    """
    sent = json.dumps(argument, default=lambda array: array.tolist())
    command = [NODE, "--input-type=module", "--eval", program]
    return json.loads(subprocess.check_output(command, input=sent, text=True))
