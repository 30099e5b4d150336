"""Words with their forms, meanings and covariates."""

import math
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from smlkr.forms import Form
from smlkr.limits import whole_number


@dataclass(frozen=True, eq=False, init=False, repr=False)
class Lexicon:
    """A word list, ready to analyse.

    Attributes
    ----------
    words : list of str
        The words as they are shown in results.
    forms : list of str or of sequences of str
        What the models see of each word.
    vectors : ndarray of shape (n_words, n_dimensions)
        The meanings.
    table : DataFrame
        Covariates, row for row.
    groups : ndarray of int, or None
        Words with the same number never predict each other.
    dropped : DataFrame
        The ``word`` and ``reason`` of each entry of the source that was left out.
    """

    words: list[str]
    forms: list[Form]
    vectors: np.ndarray
    table: pd.DataFrame
    groups: np.ndarray | None
    dropped: pd.DataFrame

    def __init__(
        self,
        words: Iterable[str],
        forms: Iterable[Form],
        vectors: ArrayLike,
        table: pd.DataFrame | None = None,
        groups: ArrayLike | None = None,
        dropped: pd.DataFrame | None = None,
    ) -> None:
        words = list(words)
        table = pd.DataFrame({"word": words}) if table is None else table
        columns = {
            "words": words,
            "forms": list(forms),
            "vectors": np.asarray(vectors),
            "table": table.reset_index(drop=True),
            "groups": None if groups is None else np.asarray(groups),
        }
        for name, column in columns.items():
            if column is not None and len(column) != len(words):
                raise ValueError(f"There are {len(words)} words but {len(column)} rows of {name}.")
        dropped = pd.DataFrame(columns=["word", "reason"]) if dropped is None else dropped
        self.__dict__.update(columns, dropped=dropped)

    def __len__(self) -> int:
        return len(self.words)

    def __repr__(self) -> str:
        dimensions = math.prod(self.vectors.shape[1:])
        return f"<Lexicon of {len(self):,} words in {dimensions} dimensions>"

    def take(self, rows: ArrayLike) -> "Lexicon":
        """Select words by position or by a Boolean mask."""
        chosen = np.arange(len(self))[np.asarray(rows) if np.size(rows) else []]
        return Lexicon(
            [self.words[i] for i in chosen],
            [self.forms[i] for i in chosen],
            self.vectors[chosen],
            self.table.iloc[chosen],
            None if self.groups is None else self.groups[chosen],
            self.dropped,
        )

    def sample(self, size: int | None, seed: int = 0) -> "Lexicon":
        """Draw ``size`` words at random, in their original order. ``None`` keeps all."""
        if size is None or whole_number("size", size) >= len(self):
            return self
        return self.take(np.sort(np.random.default_rng(seed).permutation(len(self))[:size]))

    def with_vectors(self, vectors: ArrayLike) -> "Lexicon":
        """Give the same words other meanings."""
        return Lexicon(self.words, self.forms, vectors, self.table, self.groups, self.dropped)


def find_groups(*columns: Sequence[Hashable]) -> np.ndarray | None:
    """Link rows that agree in any column, directly or through other rows.

    Returns
    -------
    ndarray of int, or None
        The group of each row, or None if no two rows are linked.

    Examples
    --------
    >>> find_groups(["hand", "arm", "arm", "eye"], ["ruka", "ruka", "paže", "oko"]).tolist()
    [0, 0, 0, 1]
    """
    from scipy.sparse import coo_array
    from scipy.sparse.csgraph import connected_components

    size = len(columns[0])
    links = []
    for column in columns:
        first: dict[Hashable, int] = {}
        links += [(row, first.setdefault(value, row)) for row, value in enumerate(column)]
    graph = coo_array((np.ones(len(links)), tuple(np.transpose(links))), shape=(size, size))
    count, groups = connected_components(graph, directed=False)
    return groups.astype(np.int64) if count < size else None
