"""Word lists, taken two at a time."""

import itertools
from collections.abc import Callable
from typing import Any

import pandas as pd

from smlkr.mixed.formula import require

PAPER_ORDER = ["Random", "Correlation", "SMLKR"]


def with_list_factor(table: pd.DataFrame) -> pd.DataFrame:
    """Make ``list`` a factor, even if it holds numbers, with the paper's baseline first."""
    require(table, ["word", "list"])
    lists = table.groupby("word", observed=True)["list"].nunique()
    if lists.max() > 1:
        raise ValueError(f"The word {lists.idxmax()!r} is in more than one list.")
    factor = pd.Categorical(table["list"]).remove_unused_categories()
    if table["list"].dtype != "category" and set(factor.categories) <= set(PAPER_ORDER):
        factor = factor.reorder_categories(sorted(factor.categories, key=PAPER_ORDER.index))
    sizes = table["word"].groupby(factor, observed=True).nunique()
    if len(sizes) < 2 or sizes.min() < 2:
        raise ValueError(f"It takes two lists of two words each, not {sizes.to_dict()}.")
    return table.assign(list=factor)


def pairwise(
    table: pd.DataFrame, estimate: Callable[[pd.DataFrame], dict[str, Any]]
) -> pd.DataFrame:
    """Apply ``estimate`` to the rows of each pair of lists, and correct its ``p`` by Holm's rule.

    In those rows ``list`` is 0 for the earlier list and 1 for the later.
    """
    from statsmodels.stats.multitest import multipletests

    table = with_list_factor(table)
    rows = {}
    for later, earlier in itertools.combinations(table["list"].cat.categories[::-1], 2):
        pair = table[table["list"].isin([earlier, later])]
        pair = pair.assign(list=(pair["list"] == later).astype(float))
        rows[f"{later} − {earlier}"] = {"words": pair["word"].nunique(), **estimate(pair)}
    result = pd.DataFrame(list(rows.values()), index=pd.Index(list(rows), name="contrast"))
    result.insert(
        list(result).index("p") + 1, "p_holm", multipletests(result["p"], method="holm")[1]
    )
    return result
