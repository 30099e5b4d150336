"""The analyses of the paper's future work, on simulated data."""

from itertools import combinations, permutations

import numpy as np
import pandas as pd
import pytest
from sklearn.linear_model import Ridge
from sklearn.metrics import roc_auc_score
from sklearn.model_selection import LeaveOneOut, cross_val_predict

from smlkr import SMLKR, stats
from smlkr.datasets import load_phonetic_features, plant
from smlkr.lexicon import Lexicon
from tests.samples import random_forms, random_vectors

PLAIN = SMLKR(shrinkage=np.inf)
FEATURES = load_phonetic_features()


def simulated(size=200, seed=0, dimensions=8):
    words = ["".join(form) for form in random_forms(size, "abcdef", (4, 8), seed)]
    return Lexicon(words, words, random_vectors(size, dimensions, seed))


def random_edits(segments, seed=0):
    rng, edits = np.random.default_rng(seed), pd.DataFrame(combinations(segments, 2), None, [*"ab"])
    return edits.assign(weight=rng.random(len(edits)), count=rng.integers(1, 99, len(edits)))


def test_the_phonetic_test_matches_an_enumeration():
    segments = ["B", "P", "M", "S", "IY"]
    edits = random_edits(segments)

    def correlation(order):
        rows = dict(zip(segments, FEATURES.loc[list(order)].to_numpy(), strict=True))
        differences = [sum(rows[a] != rows[b]) for a, b in combinations(segments, 2)]
        repeated = np.repeat([differences, edits["weight"]], edits["count"], axis=1)
        return np.corrcoef(repeated)[0, 1]

    every = np.array([correlation(order) for order in permutations(segments)])
    result = stats.phonetic_test(edits, FEATURES, 4999)
    assert result.statistic == pytest.approx(every[0])
    assert result.pvalue == pytest.approx(np.mean(every >= every[0] - 1e-9), abs=0.025)


def test_rare_noisy_edits_do_not_hide_phonetic_costs():
    edits = stats.substitutions(random_edits(FEATURES.index[15:]), FEATURES)
    rare = edits["count"] < 50
    edits["weight"] = np.where(rare, 9 * edits["weight"], 4 + 0.1 * edits["differences"])
    edits["count"] = np.where(rare, 1, 100_000)
    assert stats.phonetic_test(edits, FEATURES, 199).pvalue == 0.005
    assert stats.phonetic_test(edits.assign(count=1), FEATURES, 199).statistic < 0.2


def test_the_phonetic_test_holds_its_level_when_segments_have_costs_of_their_own():
    edits, pvalues = random_edits(FEATURES.index), []
    for seed in range(100):
        own = pd.Series(np.random.default_rng(seed).random(len(FEATURES)), FEATURES.index)
        edits["weight"] = edits["a"].map(own) + edits["b"].map(own)
        pvalues.append(stats.phonetic_test(edits, FEATURES, 19, seed).pvalue)
    assert 0.1 <= np.mean(np.array(pvalues) <= 0.2) <= 0.32


def test_letters_have_no_phonetic_features():
    with pytest.raises(ValueError, match="The 0 substitutions"):
        stats.phonetic_test(random_edits("abc"), FEATURES)


def hand_made_test():
    rows = [("ness", 10, 0.01), ("ess", 40, 0.01), ("ly", 20, 0.5), ("ump", 5, 0.01)]
    rows += [("ably", 4, 0.5), ("ay", 3, 0.5)]
    table = pd.DataFrame(rows, columns=["affix", "n", "q"]).assign(side="end")
    table.loc[len(table)] = ["ly", 9, 0.5, "start"]
    return stats.AffixTest(table.assign(statistic=[9, 0.1, 1, 1, 1, 1, 1]), [], 0.0, 1.0)


def test_sets_are_classed_by_the_known_affixes_of_their_own_side():
    kinds = stats.classify_affixes(hand_made_test(), ["-ness", "-ly", "-y"]).groupby("kind")[
        "label"
    ]
    assert kinds.agg(list).to_dict() == {
        "known affix": ["-ness", "-ly"],
        "overlaps one": ["-ess", "-ably"],
        "other": ["-ump", "-ay", "ly-"],
    }


def test_recovery_is_counted_as_by_hand():
    table = stats.affix_recovery(hand_made_test(), ["-ness", "-ly", "-untested"])
    expected = [6, 2, 3, 1 / 2, 1 / 3, 2 / 3, 1, (1 / 2 + 2 / 3) / 2, 2 / 6]
    assert table.loc["end"].tolist() == pytest.approx(expected)
    assert table.loc["start", ["recall", "precision", "strength"]].isna().all()


def test_planted_prefixes_are_recovered():
    lexicon = plant(simulated(600), ["ab", "fe"], 1.0)
    test = stats.affix_test(lexicon.forms, lexicon.vectors, permutations=1999)
    row = stats.affix_recovery(test, ["ab-", "fe-"]).loc["start"]
    assert row["recall"] == row["strength"] == 1
    assert row["size"] < 0.5


def binary_features(words):
    noise = np.random.default_rng(1).random(len(words)) < 0.3
    columns = [noise, [w[0] == "a" for w in words], [len(w) > 5 for w in words]]
    return np.c_[np.transpose(columns), np.arange(len(words)) == 0], ["noise", "a", "long", "rare"]


def test_features_that_follow_form_are_found_unless_the_strata_explain_them():
    words = simulated(400).words
    features, names = binary_features(words)
    free = stats.feature_test(PLAIN, words, features, names, permutations=199)
    assert set(free.index) == {"noise", "a", "long"}
    assert set(free.index[free["q"] < 0.05]) == {"a", "long"}
    assert free["chance"].to_numpy() == pytest.approx(0.5, abs=0.02)

    lengths = [len(word) for word in words]
    fixed = stats.feature_test(PLAIN, words, features, names, permutations=199, strata=lengths)
    assert list(fixed.index[fixed["q"] < 0.05]) == ["a"]
    assert fixed.loc["long", "chance"] == pytest.approx(free.loc["long", "auc"])


def test_the_auc_is_that_of_scikit_learn_on_words_that_the_fit_did_not_see():
    words = simulated(200).words
    features, names = binary_features(words)
    table = stats.feature_test(PLAIN, words, features, names, min_words=5, permutations=9)
    held = np.random.default_rng(0).permutation(200) % 2 == 1
    model = SMLKR(shrinkage=np.inf).fit(np.array(words)[~held].tolist(), features[~held])
    expected = roc_auc_score(
        features[held, :3], model.predict(np.array(words)[held].tolist())[:, :3], average=None
    )
    assert table.loc[names[:3], "auc"].tolist() == pytest.approx(expected)


@pytest.mark.parametrize(
    ("features", "names", "message"),
    [
        ([0, 1, 0, 0.5], ["x"], "'dd' are not all 0 or 1"),
        ([0, 1, 0, 1], ["x", "y"], "1 features but 2 names"),
        ([0, 1, 0, 1], ["x"], "No feature is present in 20"),
    ],
)
def test_unusable_features_are_refused(features, names, message):
    with pytest.raises(ValueError, match=message):
        stats.feature_test(PLAIN, ["aa", "bb", "cc", "dd"], features, names)


def test_languages_are_tested_with_their_groups_and_controls_and_corrected():
    base = simulated()
    lengths = np.array([[len(word)] for word in base.words])
    twins = [base.words * 2, base.words * 2, np.tile(base.vectors, (2, 1))]
    lexicons = {
        "planted": plant(base, list("abcdef"), 1.0),
        "length": base.with_vectors(base.vectors + lengths),
        "twins": Lexicon(*twins, groups=[*range(len(base))] * 2),
    }
    free = stats.compare_languages(lexicons, permutations=199).set_index("language")
    assert free["corrected"][:2].tolist() == pytest.approx([3 / 200, 3 / 200])
    assert free.loc["twins", "corrected"] > 0.05
    fixed = stats.compare_languages(lexicons, ["length"], permutations=199)
    assert fixed["language"][fixed["corrected"] < 0.05].tolist() == ["planted"]
    with pytest.raises(ValueError, match="no lexicon"):
        stats.compare_languages({})


def test_the_axis_matches_ratings_by_word_and_reports_leave_one_out():
    lexicon = simulated(40, dimensions=12)
    values = 5 + 3 * lexicon.vectors[:, 0] + np.random.default_rng(2).normal(0, 0.7, 40)
    ratings = pd.Series([*values[:30], 9.0], [*lexicon.words[:30], "unlisted"])
    axis, x, y = stats.rating_axis(lexicon, ratings[::-1]), lexicon.vectors[:30], values[:30]
    fits = [Ridge(alpha).fit(x, y) for alpha in np.logspace(-3, 3, 13)]
    ridge = next(fit for fit in fits if np.allclose(fit.coef_, axis.direction))
    left_out = cross_val_predict(ridge, x, y, cv=LeaveOneOut())
    assert (axis.words, axis.r) == (30, pytest.approx(np.corrcoef(left_out, y)[0, 1]))
    assert axis(lexicon.vectors) == pytest.approx(ridge.predict(lexicon.vectors))
    with pytest.raises(ValueError, match="need a rating, not 3"):
        stats.rating_axis(lexicon, ratings[:3])
    with pytest.raises(ValueError, match="'unlisted' has several"):
        stats.rating_axis(lexicon, pd.concat([ratings, ratings[-1:]]))


def test_the_interval_is_fishers_and_a_constant_has_none():
    x, y = np.random.default_rng(0).normal(size=(2, 103))
    z = np.arctanh(np.corrcoef(x, x + y)[0, 1])
    expected = np.tanh([z, z - 0.196, z + 0.196])
    assert stats.rating_correlation(x, x + y).tolist() == pytest.approx(expected, abs=1e-4)
    assert stats.rating_correlation(np.full(103, 5.0), y).isna().all()
