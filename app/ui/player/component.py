"""The player: a run's frames, shown by whichever parts a page puts inside it."""

from contextlib import suppress
from typing import Any

from dash import MATCH, Dash, Input, dcc, html
from pydantic import ValidationError

from ...jobs.hub import Hub, RunRequest
from ..widget import widget

POLL_MILLISECONDS = 2000
"""How often Dash asks whether a job has ended. Frames do not wait for this."""


def request_id(key: object) -> dict[str, Any]:
    return {"type": "run-request", "key": key}


def player(key: str, parts: list[Any], *, className: str = "", **props: object) -> html.Div:
    """A player around its parts. `props` are `PlayerOptions` in `assets/js/views/player.js`."""
    return widget(
        "player",
        [dcc.Store(id=request_id(key)), *parts],
        props={"key": key, **props},
        role="player",
        className=f"player {className}",
    )


def part(name: str, role: str | None = None, className: str = "", **props: object) -> html.Div:
    """One view of the enclosing player's run, such as `map`, `transport` or `matrices`."""
    return widget(name, props=props, role=role, className=f"{name} {className}")


def connect(app: Dash, hub: Hub) -> None:
    """Let every player's requests start runs on the hub."""

    @app.callback(
        Input(request_id(MATCH), "data"),
        background=True,
        interval=POLL_MILLISECONDS,
        prevent_initial_call=True,
    )
    def compute(request: object) -> None:
        with suppress(ValidationError):
            hub.serve(RunRequest.model_validate(request))
