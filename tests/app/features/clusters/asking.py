"""Asking the site about clusters, names and subsets as the page does."""

import json

import numpy as np

from tests.app.uploading import rows_of
from tsne_playground.app.runs.links import format_indices
from tsne_playground.app.runs.spec import read_link


def edit(client, link, **change):
    return client.post("/names", query_string={"link": link}, data=json.dumps(change))


def give(client, link, name, points):
    """The id of the record in which these points have this name."""
    return edit(client, link, edit="give", name=name, selection=format_indices(points)).json


def listed(client, link):
    return client.get("/names", query_string={"link": link})


def exported(client, link, kind="csv", **query):
    flat = np.zeros((len(read_link(link).points), 2), "<f4").tobytes()
    return client.post(f"/export/map.{kind}", query_string={"link": link, **query}, data=flat)


def columns_of(content):
    headings, *rows = rows_of(content)
    assert len(set(headings)) == len(headings)
    return dict(zip(headings, map(list, zip(*rows, strict=True)), strict=True))
