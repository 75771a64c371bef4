"""Every setting of every method: name, default, bounds and help."""

from dataclasses import dataclass
from typing import Annotated

from .messages import Message
from .options import Choice, Number, Switch

MAX_ITERATIONS = 10_000

FINENESS = Number(
    Message("Fineness"), Message("Higher values give more and smaller clusters."), low=1, high=10
)
"""The one setting of `clusters`."""
DEFAULT_FINENESS = 5


@dataclass(frozen=True)
class Settings:
    """The settings of one run. `methods.configure` makes them, checked against the data."""

    method: str = "tsne"
    perplexity: Annotated[
        float,
        Number(
            Message("Perplexity"),
            Message(
                "About how many neighbours each point listens to. "
                "Low values show fine detail, high ones the broad shape."
            ),
            low=1,
            high=10_000,
            step=0.5,
            slider=(1, 500),
        ),
    ] = 30.0
    learning_rate: Annotated[
        float | None,
        Number(
            Message("Learning rate"),
            Message(
                "How far each step goes. Too low and the map crawls; too high and it flies apart. "
                "Automatic follows the number of points."
            ),
            low=0,
            high=10**9,
            step=0.1,
            slider=(0, 100_000),
            automatic=True,
        ),
    ] = None
    exaggeration: Annotated[
        float,
        Number(
            Message("Exaggeration"),
            Message(
                "Multiplies the pull between neighbours at the start, "
                "so that clusters form tight and have room to pass one another."
            ),
            low=0.1,
            high=1000,
            step=0.5,
            slider=(0.5, 50),
        ),
    ] = 12.0
    exaggeration_iterations: Annotated[
        int,
        Number(
            Message("Exaggeration iterations"),
            Message("How many of the first steps use the exaggerated pull."),
            low=0,
            high=MAX_ITERATIONS,
            slider=(0, 1000),
        ),
    ] = 250
    momentum_switch: Annotated[
        int,
        Number(
            Message("Momentum switch"),
            Message("The step at which momentum goes from its early value to its late one."),
            low=0,
            high=MAX_ITERATIONS,
            slider=(0, 1000),
        ),
    ] = 250
    iterations: Annotated[
        int,
        Number(
            Message("Iterations"),
            Message("How many steps to take. Stop too early and the map is not finished."),
            low=0,
            high=MAX_ITERATIONS,
            slider=(0, 5000),
        ),
    ] = 750
    dof: Annotated[
        float,
        Number(
            Message("Degrees of freedom"),
            Message(
                "The tail of the map's kernel. 1 is t-SNE. Lower values split clusters further; "
                "near 100 the kernel is Gaussian and clusters crowd together."
            ),
            low=0.1,
            high=100,
            step=0.1,
        ),
    ] = 1.0
    neighbours: Annotated[
        int,
        Number(
            Message("Neighbours"),
            Message(
                "The size of each point’s neighbourhood, itself included. "
                "Low values show fine detail, high ones the broad shape."
            ),
            low=2,
            high=1000,
            slider=(2, 200),
        ),
    ] = 15
    min_distance: Annotated[
        float,
        Number(
            Message("Minimum distance"),
            Message(
                "How close neighbours may sit on the map. "
                "Low values pack clusters tight, high ones spread the points evenly."
            ),
            low=0,
            high=1,
            step=0.01,
        ),
    ] = 0.1
    input_noise: Annotated[
        float,
        Number(
            Message("Input noise"),
            Message(
                "Shakes each point while the network learns, by this share of the distance to its "
                "neighbours. At 0 the network learns the points by heart, and misplaces new ones."
            ),
            low=0,
            high=2,
            step=0.05,
        ),
    ] = 0.5
    network_width: Annotated[
        int,
        Number(
            Message("Network width"),
            Message(
                "The units in each of the network’s three hidden layers. "
                "A wider network can bend the data more sharply, and is slower."
            ),
            low=2,
            high=256,
        ),
    ] = 128
    repulsion: Annotated[
        str,
        Choice(
            Message("Repulsion"),
            Message(
                "How the push between all points is summed. Exact is the paper’s algorithm; "
                "the mesh and Barnes-Hut come close, and are far quicker with many points."
            ),
            {
                "auto": Message("Automatic"),
                "exact": Message("Exact"),
                "mesh": Message("Mesh"),
                "barnes-hut": Message("Barnes-Hut"),
            },
        ),
    ] = "auto"
    search: Annotated[
        str,
        Choice(
            Message("Neighbour search"),
            Message(
                "How each point’s nearest neighbours are found. Automatic is exact wherever that "
                "is quick. Approximate misses a few, and is far quicker on large, wide data."
            ),
            {
                "auto": Message("Automatic"),
                "exact": Message("Exact"),
                "approximate": Message("Approximate"),
            },
        ),
    ] = "auto"
    metric: Annotated[
        str,
        Choice(
            Message("Distance"),
            Message(
                "How the difference between two points of the data is measured. "
                "Squared L2 gives the Gaussian of the original paper."
            ),
            {
                "sqeuclidean": Message("Squared L2"),
                "euclidean": Message("L2"),
                "cityblock": Message("L1"),
                "chebyshev": Message("Chebyshev"),
                "cosine": Message("Cosine"),
                "precomputed": Message("From the table"),
            },
        ),
    ] = "sqeuclidean"
    dims: Annotated[
        int,
        Choice(
            Message("Dimensions"),
            Message("Draw the map on a line, on a plane or in space."),
            {1: "1-D", 2: "2-D", 3: "3-D"},
        ),
    ] = 2
    init: Annotated[
        str,
        Choice(
            Message("Start"),
            Message(
                "Where the points begin: scattered, a hundred times closer, "
                "on their principal components, or already sorted by their labels."
            ),
            {
                "random": Message("Random"),
                "compressed": Message("Compressed"),
                "ideal": Message("Ideal"),
                "pca": Message("PCA"),
            },
        ),
    ] = "pca"
    seed: Annotated[
        int,
        Number(
            Message("Seed"),
            Message("Chooses the random start and generated data. One seed always gives one map."),
            low=0,
            high=2**32 - 1,
        ),
    ] = 0
    early_momentum: Annotated[
        float,
        Number(
            Message("Early momentum"),
            Message("The share of each step that carries into the next, before the switch."),
            low=0,
            high=0.99,
            step=0.01,
        ),
    ] = 0.5
    late_momentum: Annotated[
        float,
        Number(
            Message("Late momentum"),
            Message("The share of each step that carries into the next, after the switch."),
            low=0,
            high=0.99,
            step=0.01,
        ),
    ] = 0.8
    gains: Annotated[
        bool,
        Switch(
            Message("Gains"),
            Message("Lets a coordinate speed up while it keeps its direction, and slow on a turn."),
        ),
    ] = True
    compression: Annotated[
        float,
        Number(
            Message("Early compression"),
            Message("Pulls every point towards the centre during the exaggerated steps."),
            low=0,
            high=1,
            step=0.0001,
            slider=(0, 0.1),
        ),
    ] = 0.0
