"""Tell copies of a row from different examples that happen to agree."""

import numpy as np
import pandas as pd

RARE = 0.1  # a value is rare if a smaller share of the distinct rows holds it; 0 and gaps never are


def find_originals(table: pd.DataFrame, y: np.ndarray) -> np.ndarray:
    """For each row, the position of the row that it copies, or its own.

    In a questionnaire many people answer no to everything, and so will the people to come. Keeping
    them together would leave the commonest answers out of the training rows or out of the test.
    """
    own = np.arange(len(table))
    if table.columns.empty:
        return own
    hashes = pd.util.hash_pandas_object(table, index=False).to_numpy()
    _, first, pattern, equals = np.unique(
        hashes, return_index=True, return_inverse=True, return_counts=True
    )
    if len(first) == len(table):
        return own

    # From here on, arrays have one entry for each pattern, that is, for each distinct row.
    by_chance = np.full(len(first), np.log(len(table)))  # log of the expected number of equals
    rare_values = np.zeros(len(first), int)
    for _, cells in table.items():
        codes = pd.factorize(cells, use_na_sentinel=False)[0]
        values, held = cells.iloc[first], codes[first]
        share, distinct_share = np.bincount(codes) / len(table), np.bincount(held) / len(first)
        rare = (distinct_share[held] < RARE) & ~(values.isna() | values.isin([0])).to_numpy()
        rare_values += rare
        # Copies must not make their own values look common.
        by_chance += np.log(np.where(rare, distinct_share[held], share[held]))

    # That chance is for unrelated columns, and related ones agree far more often. So a pattern also
    # counts as common on two of three signs. Any one of them can be true of copies too.
    label, agreeing = _commonest_class(pattern, y)
    ordinary_values = rare_values < 2
    labels_differ = equals - agreeing >= 3
    fills_a_fold = agreeing > np.maximum(10, np.bincount(y)[label] / 5)
    common = np.sum([ordinary_values, labels_differ, fills_a_fold], axis=0) >= 2
    copied = (np.log(equals / 10) > by_chance) & ~common
    return np.where(copied[pattern], first[pattern], own)


def _commonest_class(pattern: np.ndarray, y: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """For each pattern, its commonest class, and how many of its rows are in that class."""
    counts = pd.DataFrame({"pattern": pattern, "y": y}).value_counts().reset_index()
    largest = counts.drop_duplicates("pattern").sort_values("pattern")
    return largest["y"].to_numpy(), largest["count"].to_numpy()
