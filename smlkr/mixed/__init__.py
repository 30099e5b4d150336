"""Analyses of ratings, with mixed-effects models fitted by R's lme4.

R starts at the first fit. Cronbach's α, the simulation, the power formula and the analyses of
word means do not need it.
"""

from smlkr.mixed.agreement import Reliability, cronbach_alpha, reliability
from smlkr.mixed.covariates import standardise
from smlkr.mixed.means import mean_contrasts, mean_slopes, on_common_scale, published_contrasts
from smlkr.mixed.model import ConvergenceWarning, Fit, LikelihoodRatio, compare, fit
from smlkr.mixed.simulation import Population, power, simulate
from smlkr.mixed.study import Study, analyze, contrasts, maximal_formula

__all__ = [
    "ConvergenceWarning",
    "Fit",
    "LikelihoodRatio",
    "Population",
    "Reliability",
    "Study",
    "analyze",
    "compare",
    "contrasts",
    "cronbach_alpha",
    "fit",
    "maximal_formula",
    "mean_contrasts",
    "mean_slopes",
    "on_common_scale",
    "power",
    "published_contrasts",
    "reliability",
    "simulate",
    "standardise",
]
