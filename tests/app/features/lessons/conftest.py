import json

import pytest
from plotly.io.json import to_json_plotly

from tsne_playground.app.features.lessons import library
from tsne_playground.app.server.router import find_page


@pytest.fixture
def write_lesson(site, tmp_path):
    """Saves a lesson in a teacher's folder: its English text, and other files by name."""

    def write(name, text=None, files=()):
        (tmp_path / name).mkdir(exist_ok=True)
        for file, content in {"en.md": text, **dict(files)}.items():
            if content is not None:
                data = content if isinstance(content, bytes) else content.encode()
                (tmp_path / name / file).write_bytes(data)
        return tmp_path / name

    library.set_own_folder(tmp_path)
    yield write
    library.set_own_folder(None)


@pytest.fixture
def page_text(site):
    def text(path, **query):
        with site.test_request_context("/", query_string=query):
            content = to_json_plotly(find_page(path, query).content)
        return json.dumps(json.loads(content), ensure_ascii=False)

    return text
