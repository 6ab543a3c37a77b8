"""Adaptive-partitioning mutual information of ranks."""

import numpy as np
from numpy.typing import NDArray

from pancanet.kernels import kernel
from pancanet.networks.aracne_ranks import Ranks

BLOCK = 128
UNIT = 2.0**-36


class Estimator:
    """The mutual information of fixed regulators with any block of targets."""

    def __init__(self, regulators: Ranks) -> None:
        self._orders = np.argsort(regulators, axis=1).astype(np.uint16)
        self._logs = _whole_logs(regulators.shape[1])

    def against(self, targets: Ranks, regulators: int | None = None) -> NDArray[np.float64]:
        """Targets × regulators (or the first so many), in nats."""
        orders = self._orders[:regulators]
        nats = np.empty((len(targets), len(orders)))
        _walk(orders, targets, self._logs, nats)
        return nats


def _whole_logs(largest: int) -> NDArray[np.int64]:
    """ln 0 .. ln largest in UNITs, summed from prime factors, so that equal information is exactly equal."""
    logs = np.zeros(largest + 1, np.int64)
    for prime in range(2, largest + 1):
        power = prime if logs[prime] == 0 else largest + 1
        while power <= largest:
            logs[power::power] += round(np.log(prime) / UNIT)
            power *= prime
    return logs


@kernel
def _walk(orders: Ranks, targets: Ranks, logs: NDArray[np.int64], nats: NDArray[np.float64]) -> None:
    n = targets.shape[1]
    stack, y = np.empty((64, 4), np.int16), np.empty(n, np.int16)
    for target in range(len(targets)):
        for regulator in range(len(orders)):
            for point in range(n):
                y[point] = targets[target, orders[regulator, point]]
            stack[0] = 0, n, 0, n
            top, total = 1, n * logs[n]
            while top:
                top -= 1
                x0, x1, y0, y1 = stack[top, 0], stack[top, 1], stack[top, 2], stack[top, 3]
                xm, ym = np.int16((x0 + x1 + 1) >> 1), np.int16((y0 + y1 + 1) >> 1)
                a, b = _halves(y[x0:xm], y0, ym, y1)
                c, d = _halves(y[xm:x1], y0, ym, y1)
                m = a + b + c + d
                if m == n == x1 - x0 or 20 * (a * a + b * b + c * c + d * d) > m * (5 * m + 39):
                    for count, cell in (
                        (a, (x0, xm, y0, ym)),
                        (b, (x0, xm, ym, y1)),
                        (c, (xm, x1, y0, ym)),
                        (d, (xm, x1, ym, y1)),
                    ):
                        if count >= 3:
                            stack[top] = cell
                            top += 1
                        else:
                            total += count * (logs[count] - logs[cell[1] - cell[0]] - logs[cell[3] - cell[2]])
                else:
                    total += m * (logs[m] - logs[x1 - x0] - logs[y1 - y0])
            nats[target, regulator] = total * UNIT / n


@kernel
def _halves(y: NDArray[np.int16], low: int, middle: int, high: int) -> tuple[np.int64, np.int64]:
    below = inside = np.int16(0)
    for i in range(len(y)):
        below = np.int16(below + ((y[i] >= low) & (y[i] < middle)))
        inside = np.int16(inside + ((y[i] >= low) & (y[i] < high)))
    return np.int64(below), np.int64(inside - below)
