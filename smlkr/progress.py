"""Progress bars."""

from typing import Any

from tqdm import tqdm


def progress_bar(label: str, progress: bool | None, items: Any = None, **options: Any) -> Any:
    """Make a bar that shows if ``progress`` is true or, if that is ``None``, on a terminal."""
    return tqdm(items, label, disable=None if progress is None else not progress, **options)
