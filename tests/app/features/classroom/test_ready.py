"""The ready class agrees with the teaching guide, and its answers with real runs."""

import re
from functools import cache
from pathlib import Path
from urllib.parse import urlsplit

import numpy as np
import pytest
from scipy.spatial import KDTree
from scipy.spatial.distance import pdist
from sklearn.metrics import silhouette_score

from tests.app.features.classroom.lists import ROUTE
from tsne_playground.app.features.classroom.homework import anchored
from tsne_playground.app.features.classroom.predictions import predictions
from tsne_playground.app.features.classroom.ready import PICTURES, ready_views
from tsne_playground.app.features.compare.description import describe
from tsne_playground.app.features.lessons.library import lesson
from tsne_playground.app.runs.spec import read_link
from tsne_playground.app.web.translation import LANGUAGES
from tsne_playground.engine.embedding import finish
from tsne_playground.engine.methods import start
from tsne_playground.engine.optimiser import Host

GUIDE = (Path(__file__).parents[4] / "docs/teaching.md").read_text(encoding="utf-8")
VIEWS = {view.id: view for view in ready_views()}


def test_it_has_the_guides_links_and_minutes():
    tables = "\n".join(line for line in GUIDE.splitlines() if line.startswith("|"))
    linked = {re.sub(r".present=1", "", link) for link in re.findall(r"8050(/.*?)\)", tables)}
    assert {view.link.partition("#")[0] for view in VIEWS.values()} == linked
    minutes = re.findall(r"Minutes (\d+–\d+)", " ".join(view.note for view in VIEWS.values()))
    assert minutes == re.findall(r"^\| (\d+–\d+)", tables, re.MULTILINE)


@pytest.mark.parametrize("language", LANGUAGES)
def test_each_of_its_slides_is_a_figure(language):
    for view in VIEWS.values():
        _, _, path, _, anchor = urlsplit(view.link)
        if anchor:
            screens = dict(anchored(lesson(path.removeprefix("/lessons/"), language)))
            assert screens[anchor].figure or view.id == "report"


def test_a_copy_has_every_picture_in_the_readers_language(client, folder):
    assert {path.stem for path in PICTURES.iterdir()} == VIEWS.keys()
    client.post(f"{ROUTE}/ready?lang=pt-BR")
    file = client.get(f"{ROUTE}/file").json
    assert len(file["views"]) == len(file["pictures"]) == len(VIEWS)
    assert file["views"][0]["question"]["options"][2] == "Mais de nove em dez"


@cache
def finished(link):
    spec = read_link(link).checked()
    return finish(start(spec.points, spec.settings, Host())).coordinates, spec.dataset.labels


def maps(name, *places):
    """The finished maps of a demonstration, with their labels: all, or those at some places."""
    _, _, path, query, _ = urlsplit(VIEWS[name].link)
    links = [query] if path == "/" else [cell["link"] for cell in describe(query)["cells"]]
    return [finished(links[place]) for place in places or range(len(links))]


def nearest(positions):
    distances, indices = KDTree(positions).query(positions, k=2)
    return distances[:, 1], indices[:, 1]


def agreement(positions, labels):
    return np.mean(labels[nearest(positions)[1]] == labels)


def best_of(name, *places):
    """Which map puts the most points beside their own kind. It must win clearly."""
    shares = [agreement(*each) for each in maps(name, *places)]
    assert np.diff(sorted(shares))[-1] > 0.15
    return np.argmax(shares)


def outliers_place():
    ((positions, labels),) = maps("outlier")
    centres = [positions[labels == label].mean(axis=0) for label in (0, 1)]
    gap = nearest(positions)[0][labels == 2].item()
    return 2 if gap < pdist(centres).item() / 10 else None


def gaps_with_lighter_tails():
    separations = [silhouette_score(*each) for each in maps("tails", 0, 2, 5)]
    return 1 if all(np.diff(separations) < -0.05) else None


def most_clumped():
    """In a clumped map, the nearest neighbour is near for the map's size."""
    spacing = [np.median(nearest(Y)[0]) / np.median(pdist(Y)) for Y, _ in maps("noise", 0, 2, 4)]
    return 0 if spacing[0] < 0.6 * min(spacing[1:]) else None


def shared_by_seeds():
    found = maps("seeds", 0, 1, 2)
    centres = [[Y[labels == digit].mean(axis=0) for digit in range(10)] for Y, labels in found]
    keeps_places = np.corrcoef([pdist(each) for each in centres]).min() > 0.95
    return 2 if min(agreement(*each) for each in found) < 0.9 else 0 if keeps_places else 1


OUTCOMES = {
    "digits": lambda: np.searchsorted([0.3, 0.9], agreement(*maps("digits")[0])),
    "wines": lambda: best_of("wines"),
    "methods": lambda: best_of("methods", 0, 1, 4),
    "outlier": outliers_place,
    "tails": gaps_with_lighter_tails,
    "learning": lambda: best_of("learning"),
    "noise": most_clumped,
    "seeds": shared_by_seeds,
    "shuffle": lambda: int(agreement(*maps("shuffle", 1)[0]) < 0.3),
}
"""The option that each demonstration's runs bear out."""


@pytest.mark.parametrize("name", predictions())
def test_an_answer_is_what_the_runs_show(name):
    assert VIEWS[name].question.answer == OUTCOMES[name]()
