"""A live room, in which phones follow the projector."""

from flask import Blueprint

from ...jobs.hub import Hub


def room_routes(_hub: Hub) -> Blueprint:
    return Blueprint("rooms", __name__)
