"""One look for every figure."""

from typing import Any

import matplotlib.pyplot as plt
from matplotlib.axes import Axes

# Okabe and Ito's palette, which readers with any common colour blindness can tell apart.
COLOURS = ["#0072B2", "#D55E00", "#009E73", "#CC79A7", "#E69F00", "#56B4E9", "#666666"]
GREY = "#999999"
MARKERS = "osD^v<>"

SETTINGS: dict[Any, Any] = {
    "axes.axisbelow": True,
    "axes.prop_cycle": plt.cycler(color=COLOURS),
    "axes.spines.right": False,
    "axes.spines.top": False,
    "axes.titlelocation": "left",
    "axes.titlesize": "medium",
    "figure.constrained_layout.use": True,
    "figure.dpi": 120,
    "figure.figsize": (6.4, 3.6),
    "font.size": 10,
    "image.cmap": "cividis",
    "legend.frameon": False,
}


def use() -> None:
    """Apply the style to every later figure."""
    plt.rcParams.update(SETTINGS)


def axes(ax: Axes | None = None, size: tuple[float, float] | None = None) -> Axes:
    """Return ``ax``, or the axes of a new figure of ``size`` inches."""
    return plt.subplots(figsize=size)[1] if ax is None else ax


def look(series: int) -> dict[str, Any]:
    """The colour and the marker of a numbered series. Both differ, for print in black and white."""
    return {"color": COLOURS[series % len(COLOURS)], "marker": MARKERS[series % len(MARKERS)]}


def legend_above(ax: Axes, columns: int) -> None:
    """Put the legend over the axes, where it hides no data."""
    ax.legend(loc="lower left", bbox_to_anchor=(0, 1), ncols=columns, borderaxespad=0)
