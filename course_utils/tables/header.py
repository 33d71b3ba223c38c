"""Find the row on which a table starts, and tell whether it holds names or data."""

import re
from collections import Counter

import numpy as np

from .grid import Grid
from .values import is_gap, is_value

SAMPLE_ROWS = 200


class Top:
    """The first rows of a grid, with each cell classed as a value (number or date) or a word."""

    def __init__(self, grid: Grid) -> None:
        self.grid = grid
        self.cells = grid.cells[:SAMPLE_ROWS].astype(object)
        self.values = np.vectorize(is_value)(self.cells)
        self.words = ~self.values & ~np.vectorize(is_gap)(self.cells)
        filled = self.cells != ""
        self.filled = filled.sum(axis=1)
        self.reach = filled.shape[1] - filled[:, ::-1].argmax(axis=1)  # up to the last filled cell
        body = slice(len(filled) // 2, None)  # below any title
        self.usual_reach = np.quantile(self.reach[body], 0.5, method="higher")
        self.usual_filled = np.quantile(self.filled[body], 0.5, method="higher")
        complete = self.reach[body] >= self.usual_reach
        self.numeric = self.values[body][complete].sum(0) > self.words[body][complete].sum(0)

    def start(self) -> int:
        """Return the first row that is not part of a title."""
        values = self.values[:, self.numeric].sum(axis=1)
        words = self.words[:, self.numeric].sum(axis=1)
        is_data = (values > words) & (self.reach >= self.usual_reach)
        # Above the first row of numbers, the header is the row of words that fits them best.
        names = [
            row
            for row in range(is_data.argmax())
            if words[row] > values[row] and not self._is_title(row)
        ]
        if names:
            return min(names, key=self._misfit)
        return next((row for row in range(len(self.cells)) if not self._is_title(row)), 0)

    def _misfit(self, row: int) -> tuple[bool, ...]:
        """List what speaks against a row as the header, the weightiest first."""
        too_long = self.grid.separator == " " and self.reach[row] > self.usual_reach
        return (
            self._categories(row)[0] > 0,
            too_long or self.reach[row] < self.usual_reach,
            self.cells[row, 0].startswith("#") or self.cells[row, 0].endswith(":"),
            self.grid.lines[row + 1] > self.grid.lines[row] + 1,
            "" in self.cells[row, 1 : self.reach[row]],
        )

    def _is_title(self, row: int) -> bool:
        first = (self.cells[row] != "").argmax()
        if self.usual_reach == 1:  # in a single column, only an empty line sets a title apart
            steps = np.diff(self.grid.lines[:3]).tolist()
            return row == 0 and self.words[0, 0] and steps[1:] == [1] and steps[0] > 1
        sparse = self.filled[row] <= max(1, self.usual_filled / 2)
        return (
            sparse
            and self.reach[row] < self.usual_reach
            and self.words[row, first]
            and not self._categories(row)[0]
        )

    def holds_names(self, row: int) -> bool:
        """Is this row a header? Raise if the evidence points both ways."""
        verdict = self._verdict(row)
        if verdict is None:
            raise ValueError(
                f"Cannot tell whether {self.grid.quote(row)} holds column names or data. "
                "Give header=True for names, or header=False for data."
            )
        return verdict

    def _verdict(self, row: int) -> bool | None:
        words_over_numbers = self.words[row, self.numeric].sum()
        words_over_words = self.words[row, ~self.numeric].sum()
        numbers = self.cells[row:, self.numeric & self.values[row]]
        repeated, lone = self._categories(row)
        if _counts_up(numbers) and not repeated:
            if self.words[row].any() and (len(numbers[0][0]) == 4 or words_over_numbers or lone):
                return True
            if numbers[0][0] != "1":
                return None
        if words_over_numbers > numbers.shape[1]:
            return None if words_over_numbers == 1 and 0 < repeated == words_over_words else True
        if numbers.size:
            return None if words_over_numbers or lone > repeated else False
        if repeated:
            return False if 2 * repeated > words_over_words else None
        copies = (self.cells[row + 1 :] == self.cells[row]).all(axis=1).sum()
        if copies > 2 or not words_over_words:
            return False
        # P17 above P4 and P230 may be one more identifier.
        shapes = np.vectorize(lambda cell: re.sub(r"\d+", "0", cell), otypes=[object])(
            self.cells[row:]
        )
        alike = ((shapes[1:] == shapes[0]) & self.words[row]).any(axis=0)
        return None if copies or self.numeric.any() or (alike.any() and not lone) else True

    def _categories(self, row: int) -> tuple[int, int]:
        """Count the row's words that recur below, and those that are alone in not doing so."""
        rows = self.cells[row + 1 :]
        rows = rows[(rows != self.cells[row]).any(axis=1)]  # a header may be repeated whole
        repeated = lone = 0
        for column in np.flatnonzero(~self.numeric & self.words[row]):
            below = Counter(rows[:, column])
            if self.cells[row, column] in below:
                repeated += 1
            elif below and min(below.values()) >= 5:
                whole = self.grid.cells[row + 1 :, column]
                lone += not (whole == self.cells[row, column]).any()
        return repeated, lone


def _counts_up(columns: np.ndarray) -> bool:
    """Are these columns topped by 0, 1, 2, … or by rising years, unlike the cells below?"""
    top = columns[0]
    if len(top) < 2 or not all(cell.isdecimal() and len(cell) <= 4 for cell in top):
        return False
    if (columns[1:] == top).any(axis=0).all():
        return False
    numbers = top.astype(int)
    if numbers[0] <= 1:
        return bool(np.all(np.diff(numbers) == 1))
    return bool(numbers[0] >= 1900 and numbers[-1] <= 2100 and np.all(np.diff(numbers) > 0))
