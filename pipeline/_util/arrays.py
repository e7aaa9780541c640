"""Names for kinds of array."""

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Vectors = NDArray[np.float32]
Numbers = NDArray[np.float64 | np.int32]
Ints = NDArray[np.intp]
Flags = NDArray[np.bool_]
