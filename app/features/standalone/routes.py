"""A run as one HTML file."""

from flask import Blueprint

from ...jobs.hub import Hub


def standalone_routes(_hub: Hub) -> Blueprint:
    return Blueprint("standalone", __name__)
