"""Clusters of the data, and the names that users give to groups."""

from flask import Blueprint

from ...jobs.hub import Hub


def cluster_routes(_hub: Hub) -> Blueprint:
    return Blueprint("clusters", __name__)
