"""The table of methods. The pages, the link and the command line follow from it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pkgutil import resolve_name

from ..messages import Message
from ..optimiser import Optimiser
from ..options import Choice, Option, options_of
from ..settings import Settings

MAX_POINTS_FOR_ALL_PAIRS = 5000


@dataclass(frozen=True)
class Method:
    """All that the pages, the link and the command line need to know about a method."""

    title: Message
    summary: Message
    implementation: str
    """Its `Optimiser` in this folder, as `module:Class`."""
    settings: tuple[str, ...]
    """The settings that it reads. Without `iterations` it has one frame."""
    cost: Message
    """A short name for its cost."""
    matrices: tuple[Message, Message]
    """Short names for its `Target`, and for the same pairs on the map."""
    defaults: Mapping[str, object] = field(default_factory=dict)
    tunable: tuple[str, ...] = ()
    """The settings that `Optimiser.retune` can change in mid-run."""
    draggable: bool = True
    """Whether points moved by hand, with `Optimiser.move`, stay moved for the next step."""
    places_new_points: bool = False
    """Whether a `Placer` can add points to its map."""
    extensible: bool = True
    """Whether a longer run starts with the very frames of a shorter one."""
    most_points: int | None = MAX_POINTS_FOR_ALL_PAIRS

    @property
    def optimiser(self) -> type[Optimiser]:
        """Its class, imported on first use, so that the table can be read without numba."""
        return resolve_name(f"{__package__}.{self.implementation}")


_DESCENT = (
    *("perplexity", "learning_rate", "exaggeration", "exaggeration_iterations"),
    *("momentum_switch", "iterations", "metric", "dims", "init", "seed"),
    *("early_momentum", "late_momentum", "gains", "compression"),
)
_DESCENT_TUNABLE = ("perplexity", "learning_rate", "exaggeration", "exaggeration_iterations")
_GAUSSIAN_DEFAULTS = {"exaggeration": 1.0, "iterations": 500}
_MAJORISATION = ("iterations", "metric", "dims", "init", "seed")
_MAJORISATION_DEFAULTS = {"metric": "euclidean", "iterations": 300}
_DISTANCES = (Message("Data distances"), Message("Map distances"))

METHODS = {
    "pca": Method(
        Message("PCA"),
        Message("Casts the flat shadow of the data that keeps the most variance."),
        "pca:PCA",
        settings=("dims",),
        cost=Message("Variance lost"),
        matrices=_DISTANCES,
        defaults={"metric": "euclidean"},
        places_new_points=True,
        most_points=None,
    ),
    "classical-mds": Method(
        Message("Classical MDS"),
        Message("Rebuilds the points from their distances alone. On Euclidean ones it is PCA."),
        "classical_mds:ClassicalMDS",
        settings=("metric", "dims"),
        cost=Message("Strain"),
        matrices=_DISTANCES,
        defaults={"metric": "euclidean"},
    ),
    "mds": Method(
        Message("Metric MDS"),
        Message("Tries to keep every distance, so the long ones win over the neighbours."),
        "mds:MetricMDS",
        settings=_MAJORISATION,
        cost=Message("Stress"),
        matrices=_DISTANCES,
        defaults=_MAJORISATION_DEFAULTS,
    ),
    "sammon": Method(
        Message("Sammon mapping"),
        Message("MDS in which an error on a short distance counts for more."),
        "sammon:Sammon",
        settings=_MAJORISATION,
        cost=Message("Sammon stress"),
        matrices=_DISTANCES,
        defaults=_MAJORISATION_DEFAULTS,
    ),
    "nonmetric-mds": Method(
        Message("Non-metric MDS"),
        Message("Keeps only the order of the distances, not their sizes."),
        "nonmetric_mds:NonmetricMDS",
        settings=_MAJORISATION,
        cost=Message("Stress-1"),
        matrices=_DISTANCES,
        defaults=_MAJORISATION_DEFAULTS,
    ),
    "sne": Method(
        Message("SNE"),
        Message("Keeps each point’s chances of picking its neighbours, in place of distances."),
        "sne:SNE",
        settings=_DESCENT,
        cost=Message("Sum of KLs"),
        matrices=(Message("p(j|i)"), Message("q(j|i)")),
        defaults=_GAUSSIAN_DEFAULTS,
        tunable=_DESCENT_TUNABLE,
    ),
    "symmetric-sne": Method(
        Message("Symmetric SNE"),
        Message("t-SNE with a Gaussian on the map, so that clusters crowd together."),
        "symmetric_sne:SymmetricSNE",
        settings=_DESCENT,
        cost=Message("KL"),
        matrices=(Message("P"), Message("Q")),
        defaults=_GAUSSIAN_DEFAULTS,
        tunable=_DESCENT_TUNABLE,
    ),
    "tsne": Method(
        Message("t-SNE"),
        Message("Keeps neighbours together, with a heavy-tailed kernel that gives clusters room."),
        "tsne:TSNE",
        settings=(*_DESCENT, "dof", "repulsion", "search"),
        cost=Message("KL"),
        matrices=(Message("P"), Message("Q")),
        tunable=(*_DESCENT_TUNABLE, "dof"),
        places_new_points=True,
        most_points=None,
    ),
    "parametric-tsne": Method(
        Message("Parametric t-SNE"),
        Message(
            "Trains a small neural network to draw t-SNE’s map, so it can draw new points too."
        ),
        "parametric_tsne:ParametricTSNE",
        settings=(
            *(
                "perplexity",
                "input_noise",
                "network_width",
                "exaggeration",
                "exaggeration_iterations",
            ),
            *("iterations", "metric", "dims", "init", "seed", "dof", "repulsion", "search"),
        ),
        cost=Message("KL"),
        matrices=(Message("P"), Message("Q")),
        defaults={"exaggeration": 4.0, "exaggeration_iterations": 100},
        tunable=("perplexity", "input_noise", "exaggeration", "exaggeration_iterations", "dof"),
        draggable=False,
        places_new_points=True,
        most_points=None,
    ),
    "umap": Method(
        Message("UMAP"),
        Message("Pulls along a graph of neighbours, and pushes from points picked at random."),
        "umap:UMAP",
        settings=(
            *("neighbours", "min_distance", "iterations", "metric"),
            *("dims", "init", "seed", "search"),
        ),
        cost=Message("Cross-entropy"),
        matrices=(Message("Data graph"), Message("Map graph")),
        defaults={"metric": "euclidean", "iterations": 500},
        tunable=("neighbours", "min_distance"),
        places_new_points=True,
        extensible=False,
        most_points=None,
    ),
}

OPTIONS: dict[str, Option] = {
    "method": Choice(
        Message("Method"),
        Message("The algorithm that draws the map."),
        {name: method.title for name, method in METHODS.items()},
    ),
    **options_of(Settings),
}
