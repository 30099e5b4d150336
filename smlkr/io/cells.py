"""Turn a text or Excel file into rows of cells, without deciding what they mean."""

import csv
import io
import os
import re
import unicodedata
import zipfile
from collections import Counter
from collections.abc import Collection, Iterable
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple

FilePath = str | os.PathLike[str]

MAX_TABLE_BYTES = 200_000_000
SEPARATORS = "\t;,|"  # A tie goes to the earlier one: `glow;1,5` has a decimal comma.
CONTROL = re.compile(r"[\x00-\x08\x0e-\x1f]")

#: The start of a cell that a spreadsheet would evaluate. One more apostrophe disarms it.
FORMULA = r"(?='*\s*[=+\-@])"
_WORKBOOK = b"PK\x03\x04"
_ESCAPE = re.compile(f"^'{FORMULA}")


class Row(NamedTuple):
    """The cells of a row that is not blank, and the line on which it stands."""

    line: int
    cells: list[str]


def decode(data: bytes) -> str:
    """Read bytes as their byte-order mark says, else as UTF-8, else as Windows-1252.

    Examples
    --------
    >>> decode("café".encode("cp1252")), decode("café".encode("utf-16"))
    ('café', 'café')
    """
    return (_decoded(data).unicode_markup or "") if data else ""


def is_unicode(path: FilePath) -> bool:
    """Tell whether a table's letters are certain, or rest on a guess at its encoding."""
    data = Path(path).read_bytes()
    return data.startswith(_WORKBOOK) or _decoded(data).original_encoding.startswith("utf")


def _decoded(data: bytes) -> Any:
    from bs4.dammit import UnicodeDammit

    return UnicodeDammit(data, user_encodings=["utf-8", "windows-1252"])


def clean(cell: str) -> str:
    """Strip a cell, compose its accents, and undo the escape of `write_table`."""
    return _ESCAPE.sub("", unicodedata.normalize("NFC", cell.strip(" \ufeff\u200b").strip()))


def read_rows(path: FilePath, expect: Collection[str] = ()) -> list[Row]:
    """Read the rows that are not blank, padded to one width, without empty columns.

    Parameters
    ----------
    path : path
        Delimited text, whatever its extension, or an xlsx workbook.
    expect : collection of str
        Column names in lower case. They help to choose the separator or the sheet.
    """
    path = Path(path)
    if not path.is_file():
        raise ValueError(f"{path}: there is no such file.")
    if path.stat().st_size > MAX_TABLE_BYTES:
        raise ValueError(f"{path.name} is over {MAX_TABLE_BYTES // 10**6} MB, a table's limit.")
    data = path.read_bytes()
    if data.startswith(_WORKBOOK):
        rows = _read_workbook(data, expect, path.name)
    else:
        rows = _read_text(decode(data), expect, path.name)
    if not rows:
        raise ValueError(f"{path.name} is empty.")
    used = sorted({i for row in rows for i, cell in enumerate(row.cells) if cell})
    return [Row(n, [cells[i] if i < len(cells) else "" for i in used]) for n, cells in rows]


def count_names(row: Row, expect: Collection[str]) -> int:
    """Count the expected names, given in lower case, that a row holds."""
    return len({cell.lower() for cell in row.cells}.intersection(expect))


def _tidy(rows: Iterable[tuple[int, Iterable[str]]]) -> list[Row]:
    cleaned = (Row(line, [clean(cell) for cell in cells]) for line, cells in rows)
    return [row for row in cleaned if any(row.cells)]


def _read_workbook(data: bytes, expect: Collection[str], name: str) -> list[Row]:
    """Read the first sheet with an expected name near its top, else the first with content."""
    import pandas as pd

    try:
        book = pd.read_excel(
            io.BytesIO(data), None, header=None, dtype=str, na_filter=False, engine="openpyxl"
        )
    except (zipfile.BadZipFile, KeyError, OSError, SyntaxError, ValueError) as error:
        raise ValueError(f"{name} is no readable xlsx workbook: save it as xlsx or CSV.") from error
    sheets = [_tidy(enumerate(sheet.fillna("").to_numpy(), 1)) for sheet in book.values()]
    return max(sheets, key=lambda s: (any(count_names(r, expect) for r in s[:20]), bool(s)))


def _read_text(text: str, expect: Collection[str], name: str) -> list[Row]:
    text = re.sub(r"\r+\n|\r", "\n", text)
    if control := CONTROL.search(text):
        line = text.count("\n", 0, control.start()) + 1
        raise ValueError(
            f"{name}, line {line}: the control character {control[0]!r} is not text; "
            "save the table as CSV UTF-8 or xlsx."
        )
    text = re.sub(r'(?m)\A"?sep=.*|^```\w*$', "", text)  # Excel's hint; Markdown's fences.
    text = re.sub(r'(?m)(?<=\S") +(?=[\t;,|]|$)', "", text)  # Spaces after a closing quote.

    def fit(separator: str) -> tuple[bool, int]:
        """Whether it splits off an expected name, and how many rows it splits alike."""
        sample = _split(text, separator, 200)
        split = [row for row in sample if len(row.cells) > 1]
        named = any(count_names(row, expect) for row in split[:20])
        if not split or (2 * len(split) <= len(sample) and not named):
            return False, 0
        return named, max(Counter(len(row.cells) for row in split).values())

    best = max(SEPARATORS, key=fit)
    return _split(text, best if fit(best)[1] else "\t")


def _split(text: str, separator: str, limit: int | None = None) -> list[Row]:
    def parse(quote: str | None) -> list[Row]:
        reader = csv.reader(
            io.StringIO(text),
            delimiter=separator,
            quotechar=quote,
            quoting=csv.QUOTE_MINIMAL if quote else csv.QUOTE_NONE,
            skipinitialspace=True,
            strict=True,
        )
        return _tidy((reader.line_num, cells) for cells in islice(reader, limit))

    try:
        return parse('"')
    except csv.Error:
        pass  # Quotes that do not pair up are text, such as X-SAMPA's stress mark.
    try:
        return parse(None)
    except csv.Error as error:
        raise ValueError(f"the file is not a table: {error}.") from error
