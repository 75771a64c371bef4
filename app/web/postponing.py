"""Long polling with no thread for each request that waits. `app/server/waiting.py` holds them."""

from collections.abc import Callable, Hashable

from flask import request

MAY_WAIT = "tsne_playground.may_wait"
"""Set in the WSGI environment by a server that can put this request aside."""


class Postponed(BaseException):
    """Not an `Exception`, so that it passes every error handler on its way to the server."""

    def __init__(self, topic: Hashable, has_news: Callable[[], bool], seconds: float) -> None:
        self.topic, self.has_news, self.seconds = topic, has_news, seconds


def postpone(topic: Hashable, has_news: Callable[[], bool], seconds: float) -> None:
    """Have this GET request made again once there is news, or after so many seconds.

    That second time, and whenever the server cannot hold the request, this simply returns.
    `has_news` is called from another thread, once for all the requests on one topic.
    """
    if request.environ.get(MAY_WAIT):
        raise Postponed(topic, has_news, seconds)
