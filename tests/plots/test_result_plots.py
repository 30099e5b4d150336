import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import pytest
from samples import random_forms, random_vectors

from smlkr import SMLKR, plots, shuffle_test, stats

FORMS, VECTORS = random_forms(60, "ab$c"), random_vectors(60, 4)


@pytest.fixture
def ax():
    figure, ax = plt.subplots(layout="constrained")
    yield ax
    figure.canvas.draw()
    plt.close(figure)


def test_the_heat_map_shows_each_weight_twice(ax):
    model = SMLKR().fit(FORMS, VECTORS)
    shown = plots.plot_weights(model, ax).images[0].get_array()
    assert [label.get_text() for label in ax.get_yticklabels()] == ["gap", "$", "a", "b", "c"]
    np.testing.assert_allclose(shown[np.triu_indices(5, 1)], model.weights_)
    np.testing.assert_allclose(shown.T[np.triu_indices(5, 1)], model.weights_)


def test_affix_bars_are_the_statistics(ax):
    test = stats.affix_test(FORMS, VECTORS, length=1, permutations=99)
    widths = [bar.get_width() for bar in plots.plot_affixes(test, ax).patches]
    assert widths == sorted(test.table["statistic"])


def test_the_histogram_holds_every_set(ax):
    test = stats.affix_test(FORMS, VECTORS, length=1, permutations=99)
    assert sum(bar.get_height() for bar in plots.plot_pvalues(test, ax).patches) == 4


def test_shuffles_stand_beside_the_real_lexicon(ax):
    test = shuffle_test(SMLKR(), FORMS, VECTORS, 5)
    plots.plot_shuffles({"Long": test, "Short": shuffle_test(SMLKR(), FORMS, VECTORS, 2)}, ax)
    totals = [sum(bar.get_height() for bar in bars) for bars in ax.containers]
    np.testing.assert_allclose(totals, [1, 1])
    assert ax.lines[0].get_xdata()[0] == test.r2[0]


def test_scores_are_drawn_by_quantile(ax):
    comparison = stats.compare_scores(VECTORS[:, 0], VECTORS.T[1:])
    line = plots.plot_scores(comparison, ax).lines[0]
    np.testing.assert_allclose(line.get_ydata(), np.quantile(VECTORS[:, 0], line.get_xdata()))


def test_rejections_are_drawn_by_size(ax):
    table = pd.DataFrame({"words": [10, 10, 20, 20], "seed": 0, "test": [0.5, 0.01, 0.01, 0.01]})
    rates = stats.rejection_rates(table.rename(columns={"test": "Mantel"}))
    assert list(plots.plot_rejections(rates, ax).lines[0].get_ydata()) == [0.5, 1]
