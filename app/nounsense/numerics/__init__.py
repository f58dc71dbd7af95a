"""Small pieces of array arithmetic that several packages share."""

import numpy as np
from numpy.typing import NDArray

Dense = NDArray[np.float32]
