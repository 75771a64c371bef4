"""Simulated blood cells, measured in two batches. Only the names of the genes are real."""

from typing import Annotated

import numpy as np
from numpy.random import Generator

from ...engine.messages import Message
from ...engine.options import Number
from ..annotation import Annotation
from ..dataset import UNTITLED, Dataset
from .generated import Count, gaussian

BatchEffect = Annotated[
    float,
    Number(
        Message("Batch effect"),
        Message("How much the second batch raises the stress genes. At 0 the batches are alike."),
        low=0,
        high=2,
        step=0.1,
    ),
]

_MARKERS = {
    Message("T cell"): ("CD3D", "CD3E", "IL7R", "TRAC", "CD2"),
    Message("B cell"): ("MS4A1", "CD79A", "CD79B", "CD19", "BANK1"),
    Message("NK cell"): ("GNLY", "NKG7", "KLRD1", "PRF1", "GZMB"),
    Message("Monocyte"): ("CD14", "LYZ", "S100A8", "S100A9", "FCN1"),
    Message("Dendritic cell"): ("FCER1A", "CD1C", "CLEC10A", "FLT3", "ENHO"),
}
"""Each cell type's marker genes, from the strongest down."""
_SHARES_OF_TYPES = (0.32, 0.2, 0.16, 0.2, 0.12)
_STRESS_GENES = ("FOS", "JUN", "HSPA1A", "DUSP1", "EGR1", "JUNB", "HSPA1B", "IER2")
_HOUSEKEEPING_GENES = ("ACTB", "GAPDH", "B2M", "MALAT1", "RPLP0", "EEF1A1", "PPIA", "UBC")
_BATCHES = (Message("Batch 1"), Message("Batch 2"))
_DONORS = (Message("Donor A"), Message("Donor B"), Message("Donor C"))

# On the scale of ln(count).
_NOISE = 0.45
_MARKER_RISES = np.linspace(2.8, 1.6, 5)
_STRESS_RISES = np.linspace(1.5, 1.0, len(_STRESS_GENES))

_SHARE_UNMEASURED = 0.06


def batches(rng: Generator, points: Count = 600, batch_effect: BatchEffect = 1) -> Dataset:
    """A cell's type and its batch move its genes. Its donor and its mitochondrial reads do not."""
    names, markers = tuple(_MARKERS), _MARKERS.values()
    cell_type = rng.choice(len(names), points, p=_SHARES_OF_TYPES)
    batch, donor = (rng.integers(len(classes), size=points) for classes in (_BATCHES, _DONORS))
    genes = (*(gene for own in markers for gene in own), *_STRESS_GENES, *_HOUSEKEEPING_GENES)
    levels = np.hstack(
        [
            np.kron(np.eye(len(names))[cell_type], _MARKER_RISES),
            1.5 + batch_effect * np.outer(batch, _STRESS_RISES),
            np.full((points, len(_HOUSEKEEPING_GENES)), 3.5),
        ]
    )
    counts = np.floor(np.exp(levels + _NOISE * gaussian(rng, points, len(genes))))
    mitochondrial = rng.lognormal(1.3, 0.4, points).round(1)
    mitochondrial[rng.random(points) < _SHARE_UNMEASURED] = np.nan
    colour = Annotation(Message("Cell type"), "classes", cell_type, names)
    return Dataset(
        UNTITLED,
        counts,
        feature_names=genes,
        labels=cell_type,
        classes=names,
        colour_name=colour.title,
        annotation_columns=(
            colour,
            Annotation(Message("Batch"), "classes", batch, _BATCHES),
            Annotation(Message("Donor"), "classes", donor, _DONORS),
            Annotation(Message("Mitochondrial reads (%)"), "numbers", numbers=mitochondrial),
        ),
        choices={"scaling": "log"},
    )
