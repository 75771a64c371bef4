"""Names for the arrays that the engine passes around."""

import numpy as np
from numpy.typing import NDArray

Float64Array = NDArray[np.float64]
Float32Array = NDArray[np.float32]
FloatArray = NDArray[np.floating]
IndexArray = NDArray[np.integer]
