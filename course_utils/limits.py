"""The largest problems that the course accepts. Larger ones are refused before memory is spent."""

MAX_COLUMNS = 2_000  # after encoding, not counting the column of ones
MAX_CELLS = 100_000_000  # rows × columns: 800 MB of floats
MAX_CLASSES = 100
MAX_FILE_BYTES = 200_000_000  # unpacked


def require_size(rows: int, columns: int, what: str, remedy: str) -> None:
    """Refuse a table of this size. `what` names it and `remedy` says how to shrink it."""
    if columns > MAX_COLUMNS:
        raise ValueError(
            f"{what} would have {columns:,} columns; the limit is {MAX_COLUMNS:,}. {remedy}"
        )
    if rows * columns > MAX_CELLS:
        raise ValueError(
            f"{what} would have {rows:,} rows × {columns:,} columns; "
            f"the limit is {MAX_CELLS:,} cells. {remedy}"
        )
