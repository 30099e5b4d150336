"""Test each large NorthEuraLex list for systematicity: ``python -m data.extensions.languages``."""

from collections.abc import Hashable, Sequence

import pandas as pd

from data.extensions.results import store
from smlkr import read_lexicon
from smlkr.datasets import fetch
from smlkr.forms import segments
from smlkr.io import read_table
from smlkr.lexicon import Lexicon, find_groups
from smlkr.stats import compare_languages

FEWEST_ROWS = 500
STEM = 3


def with_word_class(lexicon: Lexicon, concepts: pd.DataFrame) -> Lexicon:
    """Add ``pos``, with which NorthEuraLex ends the id of each concept (Auge::N)."""
    classes = concepts["id_nelex"].str.rpartition("::")[2]
    known = dict(zip(concepts["concepticon_proposed"].str.replace("_", " "), classes, strict=True))
    table = lexicon.table.assign(pos=lexicon.table["Parameter_ID"].str.replace("_", " ").map(known))
    return Lexicon(lexicon.words, lexicon.forms, lexicon.vectors, table, lexicon.groups)


def one_of_each(lexicon: Lexicon, *keys: Sequence[Hashable]) -> Lexicon:
    """Keep one word, at random, of each set that the lexicon's groups or any key link."""
    rows = pd.Series(range(len(lexicon)))
    links = find_groups(list(rows if lexicon.groups is None else lexicon.groups), *keys)
    return lexicon if links is None else lexicon.take(rows.groupby(links).sample(random_state=0))


def main() -> None:
    """Test every language several times, with more and more held fixed."""
    path, concepts = fetch("northeuralex_forms.csv"), fetch("northeuralex_concepts.tsv")
    sizes, classes = read_table(path)["Language_ID"].value_counts(), read_table(concepts)
    lexicons = {
        name: with_word_class(read_lexicon(path, language=name, concepts=concepts), classes)
        for name in sorted(sizes.index[sizes >= FEWEST_ROWS])
    }
    stems = {
        name: one_of_each(lexicon, [segments(form)[:STEM] for form in lexicon.forms])
        for name, lexicon in lexicons.items()
    }
    # Thinning by stem also loses power. This shows how much a loss of words alone would cost.
    samples = {name: one_of_each(lexicons[name]).sample(len(stems[name])) for name in stems}
    tests = {
        "Nothing": compare_languages(lexicons),
        "Length": compare_languages(lexicons, ["length"]),
        "Length, word class": compare_languages(lexicons, ["length", "pos"]),
        "Length, word class; fewer words": compare_languages(samples, ["length", "pos"]),
        "Length, word class; one word a stem": compare_languages(stems, ["length", "pos"]),
    }
    store(pd.concat(tests, names=["controls"]).reset_index("controls"), "languages")


if __name__ == "__main__":
    main()
