import pytest

from tests.data.fruit import text_of
from tsne_playground.data.readers import ReadOptions
from tsne_playground.data.readers.table import read_table


@pytest.fixture
def save(tmp_path):
    """Write bytes, text or rows to a file whose name says nothing of its format."""

    def save(content, name="upload"):
        text = text_of(content) if isinstance(content, list) else content
        (tmp_path / name).write_bytes(text.encode() if isinstance(text, str) else text)
        return tmp_path / name

    return save


@pytest.fixture
def read(save):
    return lambda content, **choices: read_table(save(content), ReadOptions.of(choices))
