"""Label the rows of a second table, which may not be laid out quite like the first."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from .cells import as_numbers, spell
from .columns import Column
from .encoding import learnt_categories, tidy
from .identifiers import is_unnamed
from .problem import Problem
from .training import Training
from .wording import count, name_cells, some

BLOCK_ROWS = 20_000  # encoded at a time, so that a long table needs little memory


@dataclass(frozen=True)
class Predictions:
    table: pd.DataFrame  # the rows as they were read, then the class and the probabilities
    notes: list[str]


def predict_table(training: Training, table: pd.DataFrame, lam: float | None = None) -> Predictions:
    """Predict with the model that was scored: λ is cross-validation's unless `lam` is given."""
    problem, model = training.problem, training.report(lam).model
    if not len(table):
        raise ValueError("The second table has no rows.")
    matched, notes = _match_columns(problem, table)
    features, known = tidy(matched, problem.used), learnt_categories(model[0])
    for column in problem.used:
        notes += _inspect(column, matched, features[column.name], known.get(column.name))
    if gaps := int(features.isna().sum().sum()):
        notes.append(f"Treated {count(gaps, 'gap')} as in training.")

    places, probabilities = [], []
    for start in range(0, len(features), BLOCK_ROWS):
        encoded = model[0].transform(features.iloc[start : start + BLOCK_ROWS])
        places.append(model[-1].predict(encoded))
        probabilities.append(model[-1].predict_proba(encoded))
    labels = np.array(problem.classes, dtype=object)[np.concatenate(places)]
    added = {f"predicted {problem.target.name}": labels}
    for label, values in zip(problem.classes, np.vstack(probabilities).T, strict=True):
        added[f"probability of {label}"] = values
    while not set(added).isdisjoint(table.columns):  # the table may be an earlier export
        added = {f"new {name}": values for name, values in added.items()}
    return Predictions(pd.concat([table, pd.DataFrame(added, table.index)], axis=1), notes)


def _match_columns(problem: Problem, table: pd.DataFrame) -> tuple[pd.DataFrame, list[str]]:
    """The table under the names that the model knows."""
    names = [str(name) for name in table.columns]
    if all(map(is_unnamed, names)):
        layouts = {
            "the first file's columns": list(problem.table.columns),
            "the first file's columns without the target": list(problem.columns),
            "the features": [name for name in problem.columns if name in problem.features],
        }
        for meaning, layout in layouts.items():
            if len(layout) == len(names):
                note = f"With no header, the columns were taken to be {meaning}, in order."
                return table.set_axis(layout, axis=1), [note]
        raise ValueError(
            f"The second file has no header and {count(len(names), 'column')}, but the first has "
            f"{len(problem.table.columns)}. Give it the same columns, with or without the target."
        )

    places, notes = {}, []
    # A name that the first file also has means that column, and stands in for no other.
    keys = [None if name in problem.table.columns else spell(name).casefold() for name in names]
    for name in problem.features:
        if name in names:
            places[name] = names.index(name)
        elif keys.count(key := spell(name).casefold()) == 1:
            places[name] = keys.index(key)
            notes.append(f"Took the column {names[places[name]]!r} for {name!r}.")
    if lacking := [repr(name) for name in problem.features if name not in places]:
        raise ValueError(
            f"The second file lacks {count(len(lacking), 'column')} that the model needs: "
            f"{some(lacking, 10)}. It has {some([repr(name) for name in names], 10)}. "
            "Add or rename columns there, or train without these."
        )
    return table.iloc[:, list(places.values())].set_axis(list(places), axis=1), notes


def _inspect(
    column: Column, table: pd.DataFrame, tidied: pd.Series, known: np.ndarray | None
) -> list[str]:
    """Name the cells that the model cannot use, and refuse a column of the wrong kind."""
    name, filled = column.name, table[column.name].notna().to_numpy()
    if not filled.any():
        return [f"{name!r} is empty in the second file, so it tells the model nothing."]
    if known is not None:
        odd = (tidied.notna() & ~tidied.isin(known)).to_numpy()
        fault = "a category that no training row had, which adds nothing to the score"
    else:
        odd, fault = as_numbers(table[name])[1], "no usable number, which counts as a gap"
        if column.dates != (table[name].dtype.kind == "M"):
            odd = filled
        if odd.sum() == filled.sum() and (odd.sum() > 2 or tidied.notna().any()):
            raise ValueError(
                f"{name!r} held {'dates' if column.dates else 'numbers'} in training, but holds "
                f"none in the second file: see {name_cells(table, name, odd)}."
            )
    if not odd.any():
        return []
    return [
        f"{name!r} has {count(odd.sum(), 'cell')} with {fault}: {name_cells(table, name, odd)}."
    ]
