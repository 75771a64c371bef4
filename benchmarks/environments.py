"""Python environments for what the benchmarks need and the project does not."""

import subprocess
import venv
from pathlib import Path


def install(folder: Path, packages: tuple[str, ...]) -> Path:
    """Make an environment with these packages, print their versions, and give its interpreter."""
    python = folder / "bin" / "python"
    if not python.exists():
        venv.create(folder, with_pip=True)
    pip = [python, "-m", "pip", "--disable-pip-version-check"]
    subprocess.run([*pip, "install", "-qq", *packages], check=True)
    installed = subprocess.check_output([*pip, "freeze"], text=True).split()
    print(*(line for line in installed if line.split("==")[0].replace("_", "-") in packages))
    return python
