"""Requests that wait for a room's news, on the real server."""

import select
from contextlib import ExitStack, closing

from benchmarks.followers import Follower
from tests.app.features.rooms.seats import Leader
from tsne_playground.app.server.connections import connection_limit
from tsne_playground.app.server.serve import REQUEST_THREADS


def test_more_wait_than_there_are_threads_and_hear_from_another_server(server, site, monkeypatch):
    monkeypatch.setenv("TSNE_PLAYGROUND_DATA", str(server.folder / "data"))
    connection_limit()  # this process needs the descriptors too
    leader = Leader(site)
    with ExitStack() as stack:
        count = REQUEST_THREADS + 10
        followers = [stack.enter_context(closing(Follower(server.port))) for _ in range(count)]
        for follower in followers:
            follower.join(leader.code)
        for follower in followers:
            follower.listen()
        followers.pop().close()
        assert server.is_healthy()
        answered = select.poll()
        for follower in followers:
            answered.register(follower.connection.sock, select.POLLIN)
        assert answered.poll(200) == []

        assert leader.show("frame=7").json["present"] == count
        assert {follower.answer()["view"]["link"] for follower in followers} == {"frame=7"}

        last = followers[0]
        last.revision += 1
        last.listen()
        leader.client.delete(leader.path)
        assert last.answer() is None
