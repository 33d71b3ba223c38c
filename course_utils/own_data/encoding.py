"""From the chosen columns to a matrix of numbers."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
from sklearn.compose import ColumnTransformer
from sklearn.impute import SimpleImputer
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler

from .cells import as_numbers, match_categories
from .columns import Column

GAP = "(missing)"


def tidy(table: pd.DataFrame, columns: Sequence[Column]) -> pd.DataFrame:
    """These columns, each as floats or as text, with NaN for gaps. Nothing is learnt here."""
    tidied = {}
    for column in columns:
        cells = table[column.name]
        if column.categories is None:
            tidied[column.name] = pd.Series(as_numbers(cells)[0])
        else:
            tidied[column.name] = pd.Series(
                match_categories(cells, column.categories), dtype=object
            )
    return pd.DataFrame(tidied)


def make_encoder(features: pd.DataFrame) -> ColumnTransformer:
    """An encoder for tidy features. It learns means, spreads and categories when it is fitted."""
    numbers = [name for name, kind in features.dtypes.items() if kind.kind == "f"]
    text = [name for name in features.columns if name not in numbers]
    scaling = make_pipeline(SimpleImputer(keep_empty_features=True), StandardScaler())
    # The 0/1 columns are not scaled: that would let a rare category escape the penalty.
    one_hot = make_pipeline(
        SimpleImputer(strategy="constant", fill_value=GAP, keep_empty_features=True),
        OneHotEncoder(handle_unknown="ignore", sparse_output=False),
    )
    return ColumnTransformer([("numbers", scaling, numbers), ("text", one_hot, text)])


def learnt_categories(encoder: ColumnTransformer) -> dict[str, np.ndarray]:
    _, one_hot, names = encoder.transformers_[1]
    return dict(zip(names, one_hot[-1].categories_, strict=True)) if names else {}


def encoded_names(encoder: ColumnTransformer) -> list[str]:
    """A name for each column that a fitted encoder gives, such as "island = Dream"."""
    categories = learnt_categories(encoder)
    one_hot = [f"{name} = {value}" for name, values in categories.items() for value in values]
    return [*encoder.transformers_[0][2], *one_hot]
