"""Links with real names and arbitrary values."""

from hypothesis import strategies as st

from tsne_playground.app.runs.links import format_link
from tsne_playground.engine.methods import METHODS, OPTIONS

_NAMES = st.sampled_from([*OPTIONS, "points", "scaling", "reduce", "shuffle", "changes", "noise"])
_WORDS = st.sampled_from([*METHODS, "auto", "on", "cosine", "ideal", "mesh", "log", "²", "1:dof:2"])
_VALUES = _WORDS | st.text(max_size=8) | st.integers(-5, 300) | st.floats()

LINKS = st.builds(
    lambda dataset, values: format_link({"dataset": dataset, **values}),
    st.sampled_from(["iris", "cities", "sixteen-points", "moons", "nothing"]),
    st.dictionaries(_NAMES, _VALUES, max_size=5),
)
