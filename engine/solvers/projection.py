"""What PCA and classical MDS share: the map is solved for at once, and has no steps."""

import numpy as np

from ..arrays import Float64Array
from ..messages import Message
from ..optimiser import Optimiser, Similarity


class Projection(Optimiser):
    """A subclass hands its solution to `_draw`."""

    @property
    def similarity(self) -> Similarity:
        return Similarity("distance")

    def _draw(self, coordinates: Float64Array) -> None:
        """Take these columns as the map, and leave flat any axis that the data does not fill."""
        found = coordinates.T[: self.settings.dims]
        self.axes = np.zeros((self.settings.dims, len(coordinates)))
        self.axes[: len(found)] = found
        if len(found) < len(self.axes):
            self.notes.append(
                Message(
                    "The data fills only {found} of the map’s {dims} dimensions.",
                    found=len(found),
                    dims=len(self.axes),
                )
            )

    def _step(self) -> None:
        """Do nothing: the map is already final."""
