"""The gallery of datasets."""

from itertools import groupby

from dash import html

from ....data.catalogue import catalogue
from ...ui.widget import widget
from ...web.translation import translate


def gallery() -> html.Div:
    """The dialog's widget, with `GalleryOptions` in `assets/js/features/gallery/gallery.js`."""
    shelves = [
        {
            "title": group,
            "datasets": [
                {"name": name, "title": translate(entry.title), "hint": translate(entry.hint)}
                for name, entry in entries
            ],
        }
        for group, entries in groupby(catalogue().items(), lambda item: translate(item[1].group))
    ]
    return widget("gallery", props={"shelves": shelves}, hidden=True)
