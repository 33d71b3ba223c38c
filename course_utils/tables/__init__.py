"""Read a learner's CSV, text or xlsx file as a DataFrame. docs/tables.md has the rules.

`text` and `workbook` turn a file into a grid of text cells, `layout` finds the table in the grid,
and `columns` gives each column its type.
"""

from .read import line_of, read_table

__all__ = ["line_of", "read_table"]
