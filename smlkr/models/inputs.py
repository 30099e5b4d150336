"""Checks on what is passed to a model or a test."""

from collections.abc import Iterable, Sequence

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from smlkr.forms import Form, Segments, spell, split_forms

MIN_WORDS = 3


def check_vectors(forms: Sequence[Segments], vectors: ArrayLike) -> np.ndarray:
    """Return one finite row of float64 for each form. A flat list is a single dimension."""
    matrix = np.array(vectors, dtype=np.float64, order="C")
    matrix = matrix[:, None] if matrix.ndim == 1 else matrix
    if matrix.ndim != 2 or not matrix.shape[1]:
        raise ValueError(
            f"Expected one vector for each form, not an array of shape {matrix.shape}."
        )
    if len(matrix) != len(forms):
        short = len(matrix) < len(forms)
        example = f": there is none for {spell(forms[len(matrix)])!r}" if short else ""
        raise ValueError(f"There are {len(forms)} forms but {len(matrix)} vectors{example}.")
    if (bad := ~np.isfinite(matrix).all(axis=1)).any():
        raise ValueError(f"The vector of {spell(forms[int(bad.argmax())])!r} has NaN or infinity.")
    return matrix


def number_labels(labels: ArrayLike | pd.DataFrame, size: int, name: str) -> np.ndarray:
    """Number labels in order of first appearance. A row of a table counts as one label."""
    if np.isscalar(labels):
        raise ValueError(f"{name} needs a label for each word, not {labels!r}.")
    table = pd.DataFrame(labels)
    if len(table) != size:
        raise ValueError(f"There are {size} words but {len(table)} labels in {name}.")
    if (missing := table.isna().to_numpy().any(axis=1)).any():
        raise ValueError(f"The label at index {missing.argmax()} of {name} is missing.")
    return pd.MultiIndex.from_frame(table).factorize()[0]


def number_groups(groups: ArrayLike | None, size: int) -> np.ndarray:
    """Number groups from zero. Without any, each word is a group of its own."""
    return np.arange(size) if groups is None else number_labels(groups, size, "groups")


def check_lexicon(
    forms: Iterable[Form], vectors: ArrayLike, groups: ArrayLike | None = None
) -> tuple[list[Segments], np.ndarray, np.ndarray]:
    """Return split forms, a matrix and numbered groups that there is something to learn from."""
    split = split_forms(forms)
    matrix, numbers = check_vectors(split, vectors), number_groups(groups, len(split))
    if (count := len(np.unique(numbers))) < MIN_WORDS:
        what = "words" if groups is None else "groups of words"
        examples = ", ".join(repr(spell(form)) for form in split[:MIN_WORDS])
        raise ValueError(f"At least {MIN_WORDS} {what} are needed, not {count} ({examples}).")
    if (matrix == matrix[0]).all():
        raise ValueError(f"Every word has the same vector as {spell(split[0])!r}.")
    return split, matrix, numbers
