"""The Selection tab: what marks some points, and whether to trust them."""

from flask import Blueprint

from ...jobs.hub import Hub


def selection_routes(_hub: Hub) -> Blueprint:
    return Blueprint("selection", __name__)
