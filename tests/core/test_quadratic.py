import numpy as np
import pytest
from scipy.optimize import lsq_linear

from smlkr.core.quadratic import minimise_in_box


@pytest.mark.parametrize("seed", range(5))
def test_matches_bounded_least_squares(seed):
    rng = np.random.default_rng(seed)
    design, target, start = rng.normal(size=(60, 20)), rng.normal(size=60), rng.normal(size=20) / 9
    low, high = start - rng.uniform(0, 0.3, 20), start + rng.uniform(0, 0.3, 20)
    gradient = design.T @ (design @ start - target)
    found = minimise_in_box(design.T @ design, gradient, start, low, high)
    expected = lsq_linear(design, target, (low, high), "bvls")
    np.testing.assert_allclose(found, expected.x, atol=5e-3)
    assert ((low <= found) & (found <= high)).all()
    assert 0 < ((found == low) | (found == high)).sum() < 20
