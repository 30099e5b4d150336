"""Data for the paper's future work: sounds, complex words and WordNet classes."""

import numpy as np
import pandas as pd

from smlkr.datasets.english import bundled_table, join_vectors, load_english
from smlkr.lexicon import Lexicon


def load_phonetic_features() -> pd.DataFrame:
    """Load how each ARPABET segment is made.

    Returns
    -------
    DataFrame
        Indexed by segment. Its ``kind`` is vowel or consonant. A consonant has ``voicing``,
        ``place`` and ``manner``; a vowel has ``height``, ``backness``, ``rounding`` and
        ``quality``. The other cells are empty strings.

    Examples
    --------
    >>> load_phonetic_features().loc["M", "manner"]
    'nasal'
    """
    return bundled_table("arpabet").set_index("segment")


def load_vocabulary() -> Lexicon:
    """Load the English lexicon with its words of several morphemes put back, and GloVe vectors.

    Returns
    -------
    Lexicon
        Its ``table`` has ``word``, ``pos``, the ``prefix`` and the ``suffix`` that turn another
        word of the list into this one (or empty strings), and the word that heads its ``family``.
        Each family is one of its ``groups``.

    Examples
    --------
    >>> load_vocabulary().table.set_index("word").loc["darkness", ["suffix", "family"]].tolist()
    ['ness', 'dark']
    """
    table, vectors, dropped = join_vectors(bundled_table("vocabulary"), "glove")
    groups = pd.factorize(table["family"])[0]
    return Lexicon(table["word"], table["word"], vectors, table, groups, dropped)


def load_wordnet_features() -> tuple[Lexicon, list[str]]:
    """Load the English lexicon with binary WordNet features as its meanings.

    A word has the class of its first sense as a noun, and that of its first sense as a verb.

    Returns
    -------
    lexicon : Lexicon
        Its ``table`` gains ``roles``, all the parts of speech that a word can take. Words that are
        neither noun nor verb have no feature, and are in ``dropped``.
    names : list of str
        The feature of each dimension.

    Examples
    --------
    >>> lexicon, names = load_wordnet_features()
    >>> [names[i] for i in lexicon.vectors[lexicon.words.index("dog")].nonzero()[0]]
    ['animal (noun)', 'motion (verb)']
    """
    english = load_english()
    classes = bundled_table("wordnet").set_index("word").loc[english.words].replace("", np.nan)
    features = pd.concat(
        [pd.get_dummies(classes[pos]).add_suffix(f" ({pos})") for pos in ("noun", "verb")], axis=1
    )
    roles = [" ".join(classes.columns[present]) for present in classes.notna().to_numpy()]
    table, usable = english.table.assign(roles=roles), features.any(axis=1).to_numpy()
    dropped = table.loc[~usable, ["word"]].assign(reason="neither noun nor verb")
    whole = Lexicon(english.words, english.forms, features.to_numpy(float), table, None, dropped)
    return whole.take(usable), list(features.columns)
