import numpy as np
import pytest

from smlkr import Lexicon

WORDS = ["ox", "glow", "snip"]
LEXICON = Lexicon(WORDS, WORDS, np.eye(3), groups=[0, 1, 1])


def test_taking_keeps_rows_together_and_may_take_none():
    part = LEXICON.take([2, 0])
    assert part.words == part.table["word"].tolist() == ["snip", "ox"]
    assert (part.vectors.argmax(axis=1).tolist(), part.groups.tolist()) == ([2, 0], [1, 0])
    assert LEXICON.take([]).vectors.shape == (0, 3)


@pytest.mark.parametrize("size", [-1, 0.5])
def test_a_sample_needs_a_number_of_words(size):
    with pytest.raises(ValueError, match="size must be a whole number"):
        LEXICON.sample(size)


def test_a_flat_list_of_meanings_is_one_dimension():
    assert repr(LEXICON.with_vectors([1, 2, 3])) == "<Lexicon of 3 words in 1 dimensions>"
