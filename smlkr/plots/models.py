"""Plots of what the models learn, and of how much they overfit."""

from collections.abc import Mapping, Sequence

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.ticker import PercentFormatter

from smlkr.models.edits import POSITIONS
from smlkr.models.smlkr import SMLKR
from smlkr.plots import style


def plot_shrinkage(scores: pd.DataFrame, ax: Axes | None = None) -> Axes:
    """Plot each column of R² against the shrinkage, which is the index and may be infinite."""
    ax, scores = style.axes(ax), scores.sort_index()
    places = np.arange(len(scores))
    for kind, (name, values) in enumerate(scores.items()):
        ax.plot(places, values, label=name, **style.look(kind))
    ax.axhline(0, color=style.GREY, linewidth=0.8)
    ax.set_xticks(places, [f"{value:g}".replace("inf", "∞") for value in scores.index])
    ax.yaxis.set_major_formatter(PercentFormatter(1))
    ax.set(xlabel="Shrinkage", ylabel="R²")
    ax.legend()
    return ax


def plot_positions(fits: Mapping[str, Sequence[SMLKR]], ax: Axes | None = None) -> Axes:
    """Plot the mean weight of an edit in each third of a form: a line a model, a colour a name.

    The models must have been fitted with ``positions=True``.
    """
    if not all(model.positions for models in fits.values() for model in models):
        raise ValueError("Every model must be fitted with positions=True.")
    ax = style.axes(ax)
    for kind, (name, models) in enumerate(fits.items()):
        for number, model in enumerate(models):
            edits = model.edit_table()
            edits["total"] = edits["weight"] * edits["count"]
            sums = edits.groupby("position")[["total", "count"]].sum().loc[list(POSITIONS)]
            ax.plot(
                [position.capitalize() for position in POSITIONS],
                sums["total"] / sums["count"],
                label=None if number else name,
                **style.look(kind),
            )
    ax.set(xlabel="Third of the word", ylabel="Weight of an edit", ylim=(0, None))
    ax.legend()
    return ax
