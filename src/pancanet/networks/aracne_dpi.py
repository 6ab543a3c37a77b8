"""The data processing inequality: the weakest edge of a triangle through another regulator is indirect."""

import numpy as np
from numpy.typing import NDArray

from pancanet.kernels import kernel


@kernel
def mark_direct(
    information: NDArray[np.float32], among: NDArray[np.float32], tolerance: float, direct: NDArray[np.bool_]
) -> None:
    """Mark the edges of `information` (targets × regulators, 0 for none) that no regulator explains.

    A loses B if some C has min(I(A, C), I(C, B)) > I(A, B) / (1 - tolerance); `among` holds I(A, C).
    """
    count = len(among)
    share = np.float32(1 - tolerance)
    for target in range(len(information)):
        row = information[target]
        for regulator in range(count):
            direct[target, regulator] = row[regulator] > 0
            if row[regulator] > 0:
                for other in range(count):
                    if min(row[other], among[regulator, other]) * share > row[regulator]:
                        direct[target, regulator] = False
                        break
