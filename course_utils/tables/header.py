"""Find the row on which a table starts, and tell whether it holds names or data."""

from collections import Counter

import numpy as np

from .grid import Grid
from .values import is_gap, is_value

SAMPLE_ROWS = 200


class Top:
    """The first rows of a grid, with each cell classed as a value (number or date) or a word."""

    def __init__(self, grid: Grid) -> None:
        self.grid = grid
        cells = grid.cells[:SAMPLE_ROWS].tolist()
        self.values = np.array([[is_value(cell) for cell in row] for row in cells])
        self.words = ~self.values & ~np.array([[is_gap(cell) for cell in row] for row in cells])
        filled = grid.cells[:SAMPLE_ROWS] != ""
        self.filled = filled.sum(axis=1)
        self.reach = filled.shape[1] - filled[:, ::-1].argmax(axis=1)
        body = slice(len(cells) // 2, None)  # below any title
        self.usual_reach = int(np.quantile(self.reach[body], 0.5, method="higher"))
        self.usual_filled = int(np.quantile(self.filled[body], 0.5, method="higher"))
        self.numeric = self.values[body].sum(axis=0) > self.words[body].sum(axis=0)

    def start(self) -> int:
        """Return the first row that is not part of a title."""
        values, words = self.values[:, self.numeric], self.words[:, self.numeric]
        is_data = (values.sum(axis=1) > words.sum(axis=1)) & (self.reach >= self.usual_reach)
        # Above the first row of numbers, the header is the row of words that fits them best.
        names = [
            row
            for row in range(is_data.argmax())
            if words[row].sum() > values[row].sum() and not self._is_sparse(row)
        ]
        if names:
            return min(names, key=self._misfit)
        rows = range(len(self.filled))
        return next((row for row in rows if not self._is_title(row)), 0)

    def _misfit(self, row: int) -> tuple[bool, bool, int]:
        is_comment = self.grid.cells[row, 0].startswith("#")
        gap_below = self.grid.lines[row + 1] > self.grid.lines[row] + 1
        too_long = self.grid.separator == " " and self.reach[row] > self.usual_reach
        return (
            too_long or self.reach[row] < self.usual_reach,
            is_comment or gap_below,
            -self.filled[row],
        )

    def _is_sparse(self, row: int) -> bool:
        return 2 * self.filled[row] <= self.usual_filled and self.reach[row] < self.usual_reach

    def _is_title(self, row: int) -> bool:
        first_cell = (self.grid.cells[row] != "").argmax()
        alone = self.filled[row] == 1 and self.reach[row] < self.usual_reach
        return self.words[row, first_cell] and (alone or self._is_sparse(row))

    def holds_names(self, row: int) -> bool:
        """Is this row a header? Raise if the evidence points both ways."""
        words = int(self.words[row, self.numeric].sum())
        numbers = self.grid.cells[row, self.numeric & self.values[row]].tolist()
        repeated, lone = self._categories(row)
        if _counts_up(numbers) and not self._recurs(row):
            verdict = True if words or numbers[0] != "0" or lone else None
        elif words > len(numbers):
            verdict = True if words > 1 or repeated <= lone else None
        elif numbers:
            verdict = None if words or lone > repeated else False
        elif repeated:
            verdict = False if 2 * repeated > self.words[row].sum() else None
        else:
            verdict = True
        if verdict is None:
            raise ValueError(
                f"Cannot tell whether {self.grid.quote(row)} holds column names or data. "
                "Give header=True for names, or header=False for data."
            )
        return verdict

    def _categories(self, row: int) -> tuple[int, int]:
        """Count the row's words that recur below, and those that are alone in not doing so."""
        repeated = lone = 0
        for column in np.flatnonzero(~self.numeric & self.words[row]):
            below = Counter(self.grid.cells[row + 1 :, column].tolist())
            if self.grid.cells[row, column] in below:
                repeated += 1
            elif below and min(below.values()) >= 5:
                lone += 1
        return repeated, lone

    def _recurs(self, row: int) -> bool:
        cells = self.grid.cells[row:SAMPLE_ROWS, self.numeric & self.values[row]]
        return bool((cells[1:] == cells[0]).any(axis=0).all())


def _counts_up(cells: list[str]) -> bool:
    """Are these 0, 1, 2, … or successive years, the numbers that serve as column names?"""
    if len(cells) < 2 or not all(cell.isdecimal() and len(cell) <= 4 for cell in cells):
        return False
    numbers = np.array(cells, int)
    if numbers[0] == 0:
        return bool(np.all(np.diff(numbers) == 1))
    return bool(numbers[0] >= 1900 and numbers[-1] <= 2100 and np.all(np.diff(numbers) > 0))
