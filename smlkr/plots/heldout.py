"""Plots of held-out scores."""

import pandas as pd
from matplotlib.axes import Axes
from matplotlib.ticker import PercentFormatter

from smlkr.plots.effects import plot_effects


def plot_held_out(table: pd.DataFrame, by: str | None = None, ax: Axes | None = None) -> Axes:
    """Plot each model's R², or its difference from another's, with the interval.

    Parameters
    ----------
    table : DataFrame
        From `HeldOut.table`, or from `HeldOut.differences` against one model.
    by : str, optional
        A column that tells up to four such tables apart, and sets the colour.
    ax : Axes, optional
    """
    if "difference" not in table:
        column, label = "r2", "Held-out R²"
    elif table["against"].nunique() == 1:
        column, label = "difference", f"Held-out R², less that of {table['against'].iloc[0]}"
    else:
        raise ValueError("The differences must all be against one model.")
    effects = table.set_index([by, "model"] if by else "model").rename(columns={column: "estimate"})
    ax = plot_effects(effects, label, ax)
    ax.xaxis.set_major_formatter(PercentFormatter(1))
    return ax
