"""A lecturer's list of demonstrations, and a student's homework."""

from flask import Blueprint

from ...jobs.hub import Hub


def classroom_routes(_hub: Hub) -> Blueprint:
    return Blueprint("classroom", __name__)
