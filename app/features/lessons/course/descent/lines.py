"""t-SNE in eight lines, and the numbers that each one makes for the sixteen points."""

import math

import numpy as np

from tsne_playground.app.features.lessons.kit import (
    Float64Array,
    Formula,
    Listing,
    Message,
    example,
    format_number,
    kl_terms,
    map_probabilities,
    run_history,
    squared_distances,
)

STEPS = 60
ON_A_LINE = f"dataset=sixteen-points&exaggeration=1&iterations={STEPS}"

_LINES = {
    "distances": (Message("Data distances"), Formula("δ_ij", "= ‖x_i − x_j‖²", "data")),
    "p": (Message("Data probabilities"), Formula("p_ij", "= (p_j|i + p_i|j) / 2N", "data")),
    "start": (Message("Start"), Formula("y_i", "∼ Normal(0, 10⁻⁴)", "map")),
    "map": (Message("Map distances"), Formula("d_ij", "= ‖y_i − y_j‖", "map")),
    "q": (Message("Map probabilities"), Formula("q_ij", "= w_ij / Z", "map")),
    "cost": (Message("Cost"), Formula("C", "= Σ p_ij ln(p_ij / q_ij)", "cost")),
    "gradient": (
        Message("Gradient"),
        Formula("g_i", "= 4 Σ (p_ij − q_ij) w_ij (y_i − y_j)", "cost"),
    ),
    "update": (Message("Update"), Formula("y_i", "← y_i − η g_i + …", "map")),
}
LISTING = Listing(
    Message("Line of the algorithm"),
    Message("Choose a line to see the numbers that it makes."),
    {name: label for name, (label, _) in _LINES.items()},
    {name: formula for name, (_, formula) in _LINES.items()},
    loop="map",
)


def result_of(line: str, iteration: int) -> Float64Array:
    """What a line of the algorithm computes: a number for each pair, or for each point."""
    run = run_history(ON_A_LINE)
    P, Y = run.P, run.maps[iteration]
    Q = map_probabilities(Y)
    return {
        "distances": squared_distances(example("sixteen-points").X),
        "p": P,
        "start": run.maps[0, :, 0],
        "map": np.sqrt(squared_distances(Y)),
        "q": Q,
        "cost": kl_terms(P, Q),
        "gradient": -(run.pulls + run.pushes)[iteration, :, 0],
        "update": run.maps[iteration + 1, :, 0] - Y[:, 0],
    }[line]


def next_step(line: str, iteration: int) -> dict[str, object]:
    """The line and iteration that come next. After the last, the run begins again."""
    names = list(_LINES)
    if line != names[-1]:
        return {"line": names[names.index(line) + 1]}
    if iteration + 1 < STEPS:
        return {"line": LISTING.loop, "iteration": iteration + 1}
    return {"line": names[0], "iteration": 0}


def format_scaled(values: Float64Array) -> list[str]:
    """A power of ten, then each value divided by it, so that sixteen fit across a page."""
    power = min(0, math.floor(math.log10(np.abs(values).max())))
    factor = f"× {format_number(10.0**power, str(-power))}"
    return [factor, *(format_number(value / 10.0**power, "2") for value in values)]
