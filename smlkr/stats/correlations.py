"""The paper's three correlations with semantic distance."""

from collections.abc import Iterable, Sequence

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from sklearn.base import clone

from smlkr.forms import Form, Segments
from smlkr.models.distances import edit_distances
from smlkr.models.inputs import check_lexicon
from smlkr.models.smlkr import SMLKR
from smlkr.stats.heldout import random_half
from smlkr.stats.matrices import mantel
from smlkr.stats.meanings import cosine_distances


def _correlations(
    model: SMLKR,
    forms: Sequence[Segments],
    vectors: np.ndarray,
    predicted: np.ndarray,
    groups: np.ndarray,
    permutations: int,
    seed: int,
) -> pd.DataFrame:
    semantic = cosine_distances(vectors)
    matrices = {
        "plain edit distance": lambda: edit_distances(forms),
        "learned distance": lambda: model.distances(forms),
        "predicted vectors": lambda: cosine_distances(predicted),
    }
    tests = [
        mantel(make(), semantic, permutations, seed, alternative="greater", groups=groups)
        for make in matrices.values()
    ]
    rows = [(test.statistic, test.pvalue) for test in tests]
    return pd.DataFrame(rows, pd.Index(matrices, name="distance"), ["r", "p"])


def in_sample_correlations(model: SMLKR, permutations: int = 999, seed: int = 0) -> pd.DataFrame:
    """Run the paper's three Mantel tests on the words that ``model`` was fitted to.

    The weights have seen these meanings, so only the p-value of plain edit distance holds its
    level. Use `held_out_correlations` for a test.

    Returns
    -------
    DataFrame
        ``r`` and the one-sided ``p`` for each distance.
    """
    words = model.forms_, model.vectors_, model.leave_one_out_, model.groups_
    return _correlations(model, *words, permutations, seed)


def held_out_correlations(
    model: SMLKR,
    forms: Iterable[Form],
    vectors: ArrayLike,
    groups: ArrayLike | None = None,
    permutations: int = 999,
    seed: int = 0,
) -> pd.DataFrame:
    """Fit a copy of ``model`` to a random half of the words, and run the tests on the others.

    Neither the weights nor the predictions have seen the meanings that are permuted, so all three
    p-values hold their level. The result is laid out as by `in_sample_correlations`.
    """
    split, matrix, numbers = check_lexicon(forms, vectors, groups)
    held = random_half(numbers, seed)
    train, test = ([split[i] for i in np.flatnonzero(half)] for half in (~held, held))
    fitted = clone(model).fit(train, matrix[~held], numbers[~held])
    predicted = fitted.predict(test)
    return _correlations(fitted, test, matrix[held], predicted, numbers[held], permutations, seed)
