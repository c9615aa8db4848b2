"""Names for the NumPy types that the generator passes around."""

from __future__ import annotations

import numpy as np
from numpy.typing import NDArray

Bits = np.uint64
Bytes = NDArray[np.uint8]
Ints = NDArray[np.int32]
# Numbers of rows or of groups, which can pass 2**31.
Indices = NDArray[np.int64]
