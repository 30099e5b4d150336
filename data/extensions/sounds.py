"""The slower analyses of phonemes: ``python -m data.extensions.sounds``."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from data.extensions.results import store
from smlkr import SMLKR
from smlkr.datasets import load_english, load_phonetic_features, sealed
from smlkr.forms import Form
from smlkr.lexicon import find_groups
from smlkr.models.lineup import lineup
from smlkr.stats import HeldOut, cross_validate, phonetic_test, shuffle_test

MODELS = ["Plain edit distance", "SMLKR"]
FOLDS = 5
SHUFFLED_WORDS = 1500
SHUFFLES = 20
SHRINKAGE = 4.0  # A prior standard deviation of one half.


def compare(name: str) -> pd.DataFrame:
    """Score one model on both kinds of form, with the same words, groups and folds."""
    lexicon = load_english(forms="phonemes")
    lexicon = lexicon.take(~sealed(lexicon.words))
    homophones = find_groups(lexicon.forms)
    assert homophones is not None
    folds = np.random.default_rng(0).permutation(homophones.max() + 1)[homophones] % FOLDS
    kinds: dict[str, Sequence[Form]] = {"Letters": lexicon.words, "Phonemes": lexicon.forms}
    results = [
        cross_validate(
            {kind: lineup()[name]}, forms, lexicon.vectors, folds=folds, groups=homophones
        )
        for kind, forms in kinds.items()
    ]
    both = HeldOut(results[0].words, pd.concat([result.errors for result in results], axis=1))
    gap = both.differences("Letters").rename(columns={"difference": "r2"})
    table = pd.concat([both.table(), gap.drop(columns="against").assign(model="Difference")])
    return table.rename(columns={"model": "forms"}).assign(model=name, words=len(lexicon))


def shrunk_costs() -> pd.DataFrame:
    """Learn costs that are pulled toward their mean, which quiets the rare edits."""
    lexicon = load_english(forms="phonemes")
    model = SMLKR(shrinkage=SHRINKAGE)
    return model.fit(lexicon.forms, lexicon.vectors, find_groups(lexicon.forms)).edit_table()


def shuffled_costs() -> pd.DataFrame:
    """Check that costs learned from shuffled meanings do not follow phonetics too."""
    lexicon, model = load_english(forms="phonemes").sample(SHUFFLED_WORDS), SMLKR()
    edits = model.fit(lexicon.forms, lexicon.vectors).edit_table()
    shuffled = shuffle_test(model, lexicon.forms, lexicon.vectors, SHUFFLES).weights[1:]
    tests = [phonetic_test(edits.assign(weight=w), load_phonetic_features(), 999) for w in shuffled]
    return pd.DataFrame([{"words": len(lexicon), "r": t.statistic, "p": t.pvalue} for t in tests])


if __name__ == "__main__":
    store(pd.concat(map(compare, MODELS)), "sounds")
    store(shrunk_costs(), "sounds_shrunk")
    store(shuffled_costs(), "sounds_shuffled")
