import pytest

from tests.app.features.rooms.seats import Follower, Leader
from tsne_playground.app.features.rooms import routes
from tsne_playground.app.features.rooms.codes import GuessLimiter


@pytest.fixture
def leader(site, folder, monkeypatch):
    monkeypatch.setattr(routes, "_GUESSES", GuessLimiter())
    return Leader(site)


@pytest.fixture
def follower(site, leader):
    return Follower(site, leader.code)
