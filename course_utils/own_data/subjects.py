"""Find the rows that describe one person or thing, such as the visits of one patient."""

import numpy as np
import pandas as pd
from scipy.sparse import coo_matrix
from scipy.sparse.csgraph import connected_components

from .cells import as_categories
from .identifiers import names_a_subject
from .split import PARTS

FEW, MANY = 10, 20  # values in a column


def find_subjects(
    table: pd.DataFrame, y: np.ndarray, first_copy: np.ndarray
) -> dict[str, np.ndarray]:
    """The columns that name a subject with several rows, each with every row's subject number.

    The column within whose subjects the labels agree most comes first, as it could leak most.
    """
    subjects, agreement = {}, {}
    for name in filter(names_a_subject, table.columns):
        codes = as_categories(table[name])[0]
        # A value that fills a fold is a stand-in, such as 0 or "guest", and names nobody.
        named = (codes >= 0) & (np.bincount(codes + 1)[codes + 1] <= len(y) / PARTS)
        labels = pd.Series(y[named & first_copy])
        by_subject = labels.groupby(codes[named & first_copy])
        if not FEW <= by_subject.ngroups < len(labels):
            continue
        # With few values it is a category, such as region_id, unless it fixes the class.
        if by_subject.ngroups > MANY or (by_subject.nunique() == 1).mean() > 0.9:
            subjects[name] = np.where(named, codes, codes.max() + 1 + np.arange(len(y)))
            agreement[name] = (labels == by_subject.shift()).sum() / (by_subject.size() - 1).sum()
    return {name: subjects[name] for name in sorted(subjects, key=lambda name: -agreement[name])}


def group_rows(
    subjects: dict[str, np.ndarray], original: np.ndarray
) -> tuple[np.ndarray, tuple[str, ...]]:
    """For each row, the first row that it must stay with; and the columns that were followed."""
    if not subjects:
        return original, ()
    group, followed = np.arange(len(original)), []
    for name, numbers in [*subjects.items(), (None, original)]:
        joined = _join(group, numbers)
        # Customers linked by products can chain into one group, and then nothing could be split.
        if np.bincount(joined).max() <= max(len(group) / PARTS, int(np.bincount(numbers).max())):
            group = joined
            followed.append(name)
    return group, tuple(name for name in followed if name is not None)


def _join(group: np.ndarray, numbers: np.ndarray) -> np.ndarray:
    """Merge the groups of any two rows that have the same number."""
    size = len(group)
    links = coo_matrix((np.ones(size), (group, group[_first_equal(numbers)])), shape=(size, size))
    return _first_equal(connected_components(links, directed=False)[1][group])


def _first_equal(numbers: np.ndarray) -> np.ndarray:
    _, first, place = np.unique(numbers, return_index=True, return_inverse=True)
    return first[place]
