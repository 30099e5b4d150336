"""Distances in the space of meanings."""

from collections.abc import Collection, Sequence

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from smlkr.limits import require_memory


def unit_rows(vectors: ArrayLike) -> np.ndarray:
    """Scale each row to unit length, leaving a row of zeros as it is."""
    matrix = np.asarray(vectors, dtype=float)
    lengths = np.linalg.norm(matrix, axis=-1, keepdims=True)
    return matrix / np.where(lengths > 0, lengths, 1)


def cosine_distances(vectors: ArrayLike) -> np.ndarray:
    """One minus the cosine between each two rows."""
    unit = unit_rows(vectors)
    require_memory(8 * len(unit) ** 2, f"A {len(unit):,} × {len(unit):,} matrix")
    cosines = unit @ unit.T
    return np.subtract(1, cosines, out=cosines)


class Meanings:
    """Put a point in the space of meanings into words.

    Predictions and centres of sets lie close to the mean vector, so their nearest words would be
    the same bland ones every time. Directions from the mean are compared instead.

    Examples
    --------
    >>> meanings = Meanings(["hot", "warm", "cold"], [[3, 1], [2, 2], [-3, 1]])
    >>> list(meanings.nearest([1, 1.3], 2).index)
    ['hot', 'warm']
    """

    def __init__(self, words: Sequence[str], vectors: ArrayLike) -> None:
        matrix = np.asarray(vectors, dtype=float)
        self._words, self._centre = pd.Index(words), matrix.mean(axis=0)
        self._directions = unit_rows(matrix - self._centre)

    def nearest(
        self, vector: ArrayLike, count: int = 5, without: Collection[str] = ()
    ) -> pd.Series:
        """The cosines of the ``count`` nearest words, indexed by word.

        A word with several rows counts once, by the nearest of them.
        """
        direction = unit_rows(np.asarray(vector) - self._centre)
        cosines = pd.Series(self._directions @ direction, self._words)
        if not self._words.is_unique:
            cosines = cosines.groupby(level=0, sort=False).max()
        return cosines[~cosines.index.isin(without)].nlargest(count)
