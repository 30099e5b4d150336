import pandas as pd
import pytest
from matplotlib.figure import Figure

from smlkr.plots import plot_affix_kinds, plot_features, plot_languages, plot_substitutions


@pytest.fixture
def ax():
    return Figure().subplots()


def test_mean_costs_are_weighted_by_count(ax):
    pairs = pd.DataFrame({"differences": [1, 1, 2], "weight": [1.0, 5, 3], "count": [3, 1, 1]})
    lines = plot_substitutions(pairs, ax).collections[1].get_segments()
    assert [line[0, 1] for line in lines] == [2, 3]


def test_only_the_strongest_known_affixes_are_named(ax):
    sets = pd.DataFrame({"label": ["-ly", "-ness", "-ess"], "n": [90, 20, 99], "statistic": 0.1})
    plot_affix_kinds(sets.assign(kind=["known affix"] * 2 + ["overlaps one"]), ax, named=1)
    assert [text.get_text() for text in ax.texts] == ["-ly"]
    assert [len(line.get_xdata()) for line in ax.lines] == [2, 1, 0]


def test_features_are_marked_by_q(ax):
    table = pd.DataFrame({"auc": [0.7, 0.6], "chance": 0.5, "q": [0.01, 0.2]}, ["a", "b"])
    marks = {line.get_label(): list(line.get_xdata()) for line in plot_features(table, ax).lines}
    assert (marks["q ≤ 0.05"], marks["q > 0.05"]) == ([0.7], [0.6])


def test_each_language_keeps_its_row_and_is_hollow_unless_significant(ax):
    table = pd.DataFrame({"controls": [*"xxyy"], "language": [*"abba"], "statistic": [9, 5, 4, 1]})
    marks = plot_languages(table.assign(corrected=[0.01, 0.01, 0.01, 0.3]), ax).collections[1]
    assert [label.get_text() for label in ax.get_yticklabels()] == ["b", "a"]
    assert marks.get_offsets().tolist() == [[4, 0], [1, 1]]
    assert (marks.get_facecolors() == 1).all(axis=1).tolist() == [False, True]


def test_a_language_that_the_first_result_lacks_gets_a_row_of_its_own(ax):
    table = pd.DataFrame(
        {"controls": [*"aab"], "language": [*"xyz"], "statistic": [2, 1, 3], "corrected": 0.5}
    )
    plot_languages(table, ax)
    assert [label.get_text() for label in ax.get_yticklabels()] == ["z", "y", "x"]
    assert ax.collections[1].get_offsets().tolist() == [[3, 0]]
