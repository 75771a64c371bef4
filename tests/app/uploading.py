"""Sending files as the page does, and reading what comes back."""

import csv
import io
import json

import numpy as np
from click.testing import CliRunner

from tests.data import fruit
from tsne_playground.app.cli import main

FRUIT = fruit.text_of()


def send(client, content=FRUIT, name="fruit.csv", **others):
    def attached(part, filename):
        return io.BytesIO(part.encode() if isinstance(part, str) else part), filename

    files = {field: attached(part, f"{field}.tsv") for field, part in others.items()}
    return client.post("/uploads", data={"file": attached(content, name), **files})


def ask(client, upload, route, **choices):
    return client.post(f"/uploads/{upload}/{route}", data=json.dumps(choices))


def mapped(client, content=FRUIT, name="fruit.csv", **choices):
    """An upload's id, and the dataset name of its first version."""
    upload = send(client, content, name).json["id"]
    return upload, ask(client, upload, "versions", **choices).json["dataset"]


def run_embed(*arguments):
    return CliRunner().invoke(main, ["embed", *map(str, arguments)], catch_exceptions=False)


def rows_of(content):
    return list(csv.reader(io.StringIO(content.decode("utf-8-sig"), newline="")))


def coordinates_in(content):
    headings, *rows = rows_of(content)
    axes = [place for place, name in enumerate(headings) if name in ("map_1", "map_2", "map_3")]
    return np.array([[float(row[axis]) for axis in axes] for row in rows if row[axes[0]]])
