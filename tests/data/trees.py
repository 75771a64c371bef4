"""A table of trees of three kinds, by columns, and checks on what is read from it."""

import numpy as np
from scipy.spatial.distance import cdist

COUNT = 36
LABELS = np.random.default_rng(1).permutation(np.arange(COUNT) % 3)
KINDS = np.array(["ash", "elm", "oak"])[LABELS].tolist()
X = (10 + 3 * np.eye(4)[LABELS] + np.random.default_rng(2).normal(0, 0.4, (COUNT, 4))).round(2)
MEASURES = ["girth", "height", "bark", "canopy"]
NAMES = [f"r{row}" for row in range(COUNT)]


def measures(**others):
    return dict(zip(MEASURES, X.T.tolist(), strict=True)) | others


def rows_of(columns):
    """The header, then the rows."""
    lists = [np.asarray(column).tolist() for column in columns.values()]
    return [list(columns), *map(list, zip(*lists, strict=True))]


def placed(place, heading, values, **others):
    """The rows of the four measures, with one more column among them."""
    items = list(measures(**others).items())
    return rows_of(dict([*items[:place], (heading, values), *items[place:]]))


def roles_of(table):
    return {column.name: column.role for column in table.columns}


def colours_of(dataset):
    return [str(dataset.classes[label]) for label in dataset.labels]


def accuracy(points, labels):
    """The share of each point's five nearest neighbours that have its label."""
    nearest = cdist(points, points).argsort(axis=1)[:, 1:6]
    return np.mean(labels[nearest] == labels[:, None])


def answers_of(read, content, setting, **choices):
    """The dataset under each answer to the question that a file raises."""
    question = read(content, **choices).problem
    assert question.setting == setting
    assert question.presumed in question.answers
    assert all(f"{setting}={answer!r}" in str(question) for answer in question.answers)
    return {a: read(content, **choices, **{setting: a}).outcome for a in question.answers}
