"""Kernel sums over every pair of a lexicon, one tile of pairs at a time."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from smlkr.core import curvature, paths
from smlkr.core.alignment import Encoded, align_tile
from smlkr.core.threads import in_order

MEMORY = 2**30
"""Bytes of alignment that are kept by default. Past them, tiles are aligned again when needed."""

# exp(-d) must be a normal float64 for the cost d of deleting any whole form.
_LARGEST_DELETION = 600
_TILE_WIDTH = 2048
# Up to this many values, float64 costs little and there are too few to average rounding out.
_FEW_VALUES = 2**15

Workspace = dict[int, np.ndarray]


def _precision(values: np.ndarray) -> np.dtype:
    return np.dtype(np.float64 if values.size <= _FEW_VALUES else np.float32)


class Tile(NamedTuple):
    number: int
    rows: slice
    columns: slice


class PairTiles:
    """Each pair of forms, aligned once.

    Parameters
    ----------
    forms : Encoded
        In order of falling rank, so that a tile's rows are the shorter forms.
    labels : int
        The side of the cost matrices.
    memory : int
        Bytes of alignment to keep.
    """

    def __init__(self, forms: Encoded, labels: int, memory: int = MEMORY) -> None:
        self.forms, self.labels = forms, labels
        size = len(forms.lengths)
        # Half of each square on the diagonal is wasted, so small lexicons get lower tiles.
        height = 256 if size > 4096 else 128
        corners = [(i, j) for i in range(0, size, height) for j in range(i, size, _TILE_WIDTH)]
        self.tiles = [
            Tile(number, slice(i, min(i + height, size)), slice(j, min(j + _TILE_WIDTH, size)))
            for number, (i, j) in enumerate(corners)
        ]
        widths = np.array([tile.columns.stop - tile.columns.start for tile in self.tiles])
        lines = np.array([forms.lengths[tile.rows].sum() for tile in self.tiles])
        kept = np.searchsorted(np.cumsum(widths * lines * forms.labels.itemsize), memory, "right")
        # Each fit that runs at once has a workspace, so each gets only a share of the budget.
        self._in_workspace = np.cumsum(widths * height * 4) <= memory // 8
        self._kept: list[np.ndarray] = []
        self._kept = list(in_order(self._partners, self.tiles[:kept]))

    def _partners(self, tile: Tile) -> np.ndarray:
        if tile.number < len(self._kept):
            return self._kept[tile.number]
        return align_tile(self.forms.take(tile.rows), self.forms.take(tile.columns), True)

    def _kernel(
        self,
        tile: Tile,
        partners: np.ndarray,
        factors: tuple[np.ndarray, np.ndarray],
        dtype: np.dtype,
        out: np.ndarray | None = None,
    ) -> np.ndarray:
        rows, starts = self.forms.take(tile.rows), factors[1][tile.columns]
        if out is None:
            out = np.empty((len(rows.lengths), len(starts)), dtype)
        paths.multiply_along(partners, rows, factors[0], starts, out)
        return out

    def _factors(self, costs: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        change, deletions = paths.split_costs(costs, self.forms)
        if deletions.max() > _LARGEST_DELETION:
            return np.zeros_like(change), np.zeros_like(deletions)
        return np.exp(-change), np.exp(-deletions)

    def sums(self, costs: np.ndarray, values: np.ndarray, workspace: Workspace) -> np.ndarray:
        """Compute Σ_j k[i, j] values[j] for each i, where k = exp(-distance).

        Kernel values that are negligible, or that cannot be had as products, count as zero: the
        caller sees that from a small sum of ones. ``workspace`` keeps k for `derivatives`.
        """
        factors, values = self._factors(costs), values.astype(_precision(values))

        def work(tile: Tile) -> tuple[np.ndarray, np.ndarray]:
            spare = workspace.get(tile.number)
            k = self._kernel(tile, self._partners(tile), factors, values.dtype, spare)
            if self._in_workspace[tile.number]:
                workspace[tile.number] = k
            return k @ values[tile.columns], values[tile.rows].T @ k

        # The columns' part is quicker to make and to add up transposed.
        of_rows, of_columns = np.zeros(values.shape), np.zeros(values.shape[::-1])
        for tile, (across, down) in zip(self.tiles, in_order(work, self.tiles), strict=True):
            of_rows[tile.rows] += across
            of_columns[:, tile.columns] += down
        of_rows += of_columns.T
        return of_rows

    def derivatives(
        self, costs: np.ndarray, values: np.ndarray, by_sums: np.ndarray, workspace: Workspace
    ) -> np.ndarray:
        """Carry derivatives by the result of `sums` back to ``costs``.

        ``workspace`` is empty, or comes from a call of `sums` with the same costs.
        """
        factors = self._factors(costs)
        # A pair's kernel value enters two sums; one product gives both slopes, added.
        left = np.hstack([by_sums, values], dtype=_precision(values))
        right = np.ascontiguousarray(np.hstack([values, by_sums], dtype=left.dtype).T)

        def work(tile: Tile) -> tuple[np.ndarray, np.ndarray]:
            partners, k = self._partners(tile), workspace.get(tile.number)
            k = self._kernel(tile, partners, factors, left.dtype) if k is None else k
            slopes = left[tile.rows] @ right[:, tile.columns]
            return paths.scatter_along(partners, self.forms.take(tile.rows), k, slopes, self.labels)

        by_change, by_deletion = np.zeros(costs.shape), np.zeros(len(values))
        for tile, (change, deletion) in zip(self.tiles, in_order(work, self.tiles), strict=True):
            by_change += change
            by_deletion[tile.columns] += deletion
        return -paths.join_derivatives(by_change, by_deletion, self.forms)

    def sample(
        self, costs: np.ndarray, reach: np.ndarray, slots: np.ndarray
    ) -> Iterator[curvature.Sample]:
        """Draw pairs from each tile, and list their edits by the numbers in ``slots``.

        A pair is certain to be drawn if its kernel value times either word's ``reach`` is one.
        """
        factors, reach = self._factors(costs), reach.astype(np.float32)

        def work(tile: Tile) -> curvature.Sample:
            partners = self._partners(tile)
            k = self._kernel(tile, partners, factors, reach.dtype)
            picked, chances = curvature.draw_pairs(k, reach[tile.rows], reach[tile.columns])
            i, j = np.divmod(picked, k.shape[1])
            forms = self.forms.take(tile.rows), self.forms.take(tile.columns)
            words = np.array([i + tile.rows.start, j + tile.columns.start])
            return curvature.Sample(
                words, chances, *curvature.list_edits(partners, *forms, i, j, slots)
            )

        return in_order(work, self.tiles)

    def counts(self) -> np.ndarray:
        """Count how often each entry of the cost matrix is used, over all pairs."""
        ones = np.ones((len(self.forms.lengths), 1))
        return -self.derivatives(np.zeros((self.labels, self.labels)), ones, ones / 2, {})
