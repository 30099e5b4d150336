"""Sounds, recovered affixes, binary features and many languages."""

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.ticker import LogLocator, NullFormatter, PercentFormatter, ScalarFormatter

from smlkr.plots.style import COLOURS, GREY, axes, legend_above, look
from smlkr.stats.morphemes import KINDS


def plot_substitutions(pairs: pd.DataFrame, ax: Axes | None = None) -> Axes:
    """Plot the result of `substitutions`, with an area in proportion to each edit's count."""
    ax = axes(ax)
    spread = np.random.default_rng(0).uniform(-0.25, 0.25, len(pairs))
    areas = 120 * pairs["count"] / pairs["count"].max()
    ax.scatter(pairs["differences"] + spread, pairs["weight"], areas, alpha=0.45, linewidths=0)
    by_differences = pairs.assign(total=pairs["weight"] * pairs["count"]).groupby("differences")
    means = by_differences["total"].sum() / by_differences["count"].sum()
    ax.hlines(means, means.index - 0.35, means.index + 0.35, COLOURS[1], label="Mean, by count")
    ax.set(xlabel="Features that differ", ylabel="Learned cost", xticks=means.index)
    legend_above(ax, 1)
    return ax


def plot_affix_kinds(sets: pd.DataFrame, ax: Axes | None = None, named: int = 8) -> Axes:
    """Plot rows from `classify_affixes`, and name the ``named`` strongest known affixes."""
    ax = axes(ax)
    looks = zip(KINDS, (COLOURS[1], COLOURS[0], GREY), "o^.", (3, 2, 1), strict=True)
    for kind, colour, marker, layer in looks:
        part = sets[sets["kind"] == kind]
        x, y = part["n"], part["statistic"]
        ax.plot(x, y, marker, color=colour, markersize=4, zorder=layer, label=kind.capitalize())
    known = sets[sets["kind"] == KINDS[0]]
    for _, row in known.loc[(known["statistic"] * known["n"]).nlargest(named).index].iterrows():
        point = row["n"], row["statistic"]
        ax.annotate(row["label"], point, (3, 3), textcoords="offset points", parse_math=False)
    ax.set(xscale="log", xlabel="Words in the set", ylabel="Variance of meaning shared")
    ax.xaxis.set_major_locator(LogLocator(subs=(1, 2, 5)))
    ax.xaxis.set_major_formatter(ScalarFormatter())
    ax.xaxis.set_minor_formatter(NullFormatter())
    ax.yaxis.set_major_formatter(PercentFormatter(1))
    ax.margins(x=0.08)
    ax.legend()
    return ax


def plot_features(table: pd.DataFrame, ax: Axes | None = None, level: float = 0.05) -> Axes:
    """Draw each row of a `feature_test` from its chance AUC to its actual one."""
    ax, rows = axes(ax, (6.4, 1.2 + 0.19 * len(table))), np.arange(len(table))
    found = (table["q"] <= level).to_numpy()
    ax.axvline(0.5, color=GREY, linewidth=0.8)
    ax.hlines(rows, table["chance"], table["auc"], [COLOURS[0] if f else GREY for f in found])
    ax.plot(table["chance"], rows, "|", color="black", label="Chance")
    ax.plot(table["auc"][found], rows[found], "o", color=COLOURS[0], label=f"q ≤ {level}")
    ax.plot(table["auc"][~found], rows[~found], "o", color=GREY, mfc="white", label=f"q > {level}")
    ax.set_yticks(rows, table.index, parse_math=False)
    ax.set(xlabel="AUC on held-out words", ylabel="Feature", ylim=(len(table) - 0.5, -0.5))
    legend_above(ax, 3)
    return ax


def plot_languages(table: pd.DataFrame, ax: Axes | None = None, level: float = 0.05) -> Axes:
    """Plot stacked results of `compare_languages`, told apart by a column ``controls``.

    A mark is hollow if its corrected p-value is above ``level``. Languages are sorted by the first
    result, and those that it lacks come last.
    """
    kinds = list(table.groupby("controls", sort=False))
    names = pd.Index(kinds[0][1].sort_values("statistic", kind="stable")["language"])
    names = pd.Index(table["language"]).difference(names).append(names)
    ax = axes(ax, (6.4, 1.5 + 0.2 * len(names)))
    ax.axvline(0, color=GREY, linewidth=0.8)
    for number, (controls, part) in enumerate(kinds):
        colour, marker = look(number).values()
        faces = np.where(part["corrected"] <= level, colour, "#FFFFFF")
        rows = names.get_indexer(pd.Index(part["language"]))
        ax.scatter(part["statistic"], rows, 26, faces, marker=marker, edgecolors=colour)
        ax.plot([], [], marker, color=colour, label=controls)
    ax.set_yticks(range(len(names)), names, parse_math=False)
    ax.set(xlabel="Standard deviations better than shuffled", ylabel="Language")
    ax.set_ylim(-0.7, len(names) - 0.3)
    ax.grid(axis="y", color="#EEEEEE")
    legend_above(ax, 2)
    return ax
