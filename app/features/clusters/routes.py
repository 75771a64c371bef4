"""What the page asks about clusters and names. Their colours come as any annotation's do."""

from typing import Annotated, Literal

import numpy as np
from flask import Blueprint, Response, jsonify, request
from pydantic import BaseModel, Field, TypeAdapter

from ....engine.messages import InputError
from ...runs.links import link_values, read_indices
from ...runs.spec import RunSpec
from ...web.run_requests import requested_spec
from . import store
from .annotations import register_annotations
from .names import Names


class _Give(BaseModel):
    edit: Literal["give"]
    name: str
    selection: str

    def applied_to(self, names: Names, spec: RunSpec) -> Names:
        points = read_indices(self.selection, len(spec.points))
        if points is None:
            raise InputError("The selection does not fit this data. Select the points again.")
        return names.given(self.name, spec.dataset.source_rows[np.array(points)])


class _Rename(BaseModel):
    edit: Literal["rename"]
    name: str
    to: str

    def applied_to(self, names: Names, _spec: RunSpec) -> Names:
        return names.renamed(self.name, self.to)


class _Remove(BaseModel):
    edit: Literal["remove"]
    name: str

    def applied_to(self, names: Names, _spec: RunSpec) -> Names:
        return names.without(self.name)


_Edit = _Give | _Rename | _Remove
_EDIT: TypeAdapter[_Edit] = TypeAdapter(Annotated[_Edit, Field(discriminator="edit")])


def cluster_routes() -> Blueprint:
    register_annotations()
    routes = Blueprint("clusters", __name__)
    routes.get("/names")(_list_names)
    routes.post("/names")(_edit_names)
    return routes


def _list_names() -> Response:
    """`Group` in `assets/js/features/clusters/names.js`, for each of the link's names."""
    spec = requested_spec()
    names = _requested_names(spec)
    return jsonify(
        [
            {"name": name, "points": points.tolist(), "rows": len(names.rows[name])}
            for name, points in names.points_in(spec.dataset).items()
        ]
    )


def _edit_names() -> Response:
    """The id of a new record that has the link's names with one edit, or "" if none is left."""
    spec = requested_spec()
    names = _EDIT.validate_json(request.get_data()).applied_to(_requested_names(spec), spec)
    return jsonify(store.save(spec, names) if names.rows else "")


def _requested_names(spec: RunSpec) -> Names:
    return store.load(spec, link_values(request.args.get("link", "")).get(store.KEY, ""))
