"""`embed --out run.html`: the run as one file that plays it."""

from collections.abc import Callable

from ...data.annotation import Annotation
from ...engine.methods import start
from ...engine.optimiser import Host, Optimiser
from ..runs.spec import RunSpec
from .output import write_lines


def write_html(
    out: str,
    spec: RunSpec,
    host: Host,
    clusters: Annotation | None,
    names: Annotation | None,
    tell: Callable[[str], None],
) -> Optimiser:
    """Run a spec to its end, write its file, and tell what that holds. Clusters colour it.

    A run that diverges raises `DivergedError`, once its file is written.
    """
    # Only this output needs Dash, which is slow to import.
    from ..features.standalone.contents import Contents
    from ..features.standalone.page import html_page
    from ..features.standalone.recording import LiveRecording

    given = {"clusters": clusters, "names": names}
    added = {key: annotation for key, annotation in given.items() if annotation is not None}
    values = dict.fromkeys(added, "given") | ({} if clusters is None else {"colour": "clusters"})
    recording = LiveRecording(spec, start(spec.points, spec.settings, host))
    write_lines(out, [html_page([recording], values, added=added)])
    tell(f"The HTML file holds: {' '.join(Contents(spec, values, added=added).listed())}")
    if recording.divergence:
        tell("It plays up to the last good frame.")
        raise recording.divergence
    return recording.optimiser
