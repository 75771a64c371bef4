"""The seam between Dash and the browser's own code.

Dash lays a page out. Whatever must answer within one screen refresh is a widget: an element that
`assets/js/lib/widgets.js` hands to the function registered under its name.
"""

import json
from typing import Any

from dash import html


def widget(
    name: str,
    children: Any = None,
    *,
    props: object = None,
    role: str | None = None,
    className: str = "",
    **attributes: Any,
) -> html.Div:
    """`props` reach that function as JSON, once."""
    marks: dict[str, Any] = {"data-widget": name, "data-props": json.dumps(props)}
    if role:
        marks["data-role"] = role
    return html.Div(children, className=className, disable_n_clicks=True, **marks, **attributes)
