import tomllib
from pathlib import Path

from tsne_playground.app.features.lessons.library import COURSE


def test_an_installation_takes_every_file_of_the_course():
    project = tomllib.loads((Path(__file__).parents[4] / "pyproject.toml").read_text("utf-8"))
    patterns = ["*.py", *project["tool"]["setuptools"]["package-data"]["*"]]
    files = [path for path in COURSE.glob("*/[!.]*") if path.is_file()]
    assert files
    assert [path for path in files if not any(map(path.match, patterns))] == []
    # Only a folder that could be imported is found as a package.
    assert [path for path in files if "." in path.parent.name] == []
