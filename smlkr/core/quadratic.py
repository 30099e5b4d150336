"""Minimise a quadratic within a box."""

import numpy as np

from smlkr.core.compile import kernel

_SWEEPS = 200
_SETTLED = 1e-4


@kernel
def minimise_in_box(
    hessian: np.ndarray, gradient: np.ndarray, start: np.ndarray, low: np.ndarray, high: np.ndarray
) -> np.ndarray:
    """Minimise, between ``low`` and ``high``, the quadratic with these derivatives at ``start``.

    The Hessian is symmetric and positive. Each coordinate in turn moves to its best value, until a
    whole sweep adds little to the fall so far.
    """
    point, slopes, fall = start.copy(), gradient.copy(), 0.0
    for _ in range(_SWEEPS):
        before = fall
        for e in range(len(point)):
            best = min(max(point[e] - slopes[e] / hessian[e, e], low[e]), high[e])
            move, point[e] = best - point[e], best
            if move != 0:
                fall -= move * (slopes[e] + move * hessian[e, e] / 2)
                for other in range(len(point)):
                    slopes[other] += move * hessian[e, other]
        if fall - before <= _SETTLED * fall:
            break
    return point
