"""Mistakes in standardizing (lesson 4)."""

import numpy as np

from .catalogue import Catalogue, Slip, Step

CENTRE = Step(
    lambda features: features.mean(axis=0),
    Slip(
        "not_centred",
        "The mean is not subtracted, so the columns are not centred on 0.",
        lambda features: 0,
        lambda features: -features.mean(axis=0),
    ),
    Slip(
        "mean_of_table",
        "One mean is taken over the whole table. Each column has its own units and needs its own "
        "mean, so say which axis to average along.",
        lambda features: features.mean(),
    ),
    Slip(
        "mean_of_rows",
        "The mean is taken along each row, which mixes different features. It should run down "
        "each column.",
        lambda features: features.mean(axis=1, keepdims=True),
    ),
    Slip(
        "sum_for_mean",
        "Each column's sum is subtracted. The mean is that sum divided by the number of rows.",
        lambda features: features.sum(axis=0),
    ),
    Slip(
        "wrong_centre",
        "The columns are shifted by their minimum or their median. Standardizing shifts them by "
        "their mean.",
        lambda features: features.min(axis=0),
        lambda features: np.median(features, axis=0),
    ),
)
SPREAD = Step(
    lambda features: features.std(axis=0),
    Slip(
        "not_scaled",
        "The columns are not divided by their standard deviations, so they keep their old spreads.",
        lambda features: 1,
        lambda features: 1 / features.std(axis=0),
    ),
    Slip(
        "spread_of_table",
        "One standard deviation is taken over the whole table, so wide columns stay wider than "
        "narrow ones. Say which axis it should run along.",
        lambda features: features.std(),
        lambda features: (features - features.mean(axis=0)).std(),
    ),
    Slip(
        "spread_of_rows",
        "The standard deviation is taken along each row. It should run down each column.",
        lambda features: features.std(axis=1, keepdims=True),
    ),
    Slip(
        "variance",
        "The columns are divided by their variance, which is the square of the standard deviation.",
        lambda features: features.var(axis=0),
    ),
    Slip(
        "sample_deviation",
        "This standard deviation divides by m − 1, as pandas does and `ddof=1` does. Here it "
        "should divide by m, as `np.std` does by default.",
        lambda features: features.std(axis=0, ddof=1),
    ),
    Slip(
        "range_for_deviation",
        "The columns are divided by their range or their maximum. That is another way to scale; "
        "standardizing divides by the standard deviation.",
        lambda features: np.ptp(features, axis=0),
        lambda features: features.max(axis=0),
    ),
)
COMBINE = Step(
    lambda features, centre, spread: (features - centre) / spread,
    Slip(
        "divided_before_subtracting",
        "The division comes before the subtraction. Python divides first unless brackets say "
        "otherwise, and here the whole difference must be divided.",
        lambda features, centre, spread: features - centre / spread,
        lambda features, centre, spread: features / spread - centre,
    ),
    Slip(
        "mean_and_spread_swapped",
        "The mean and the standard deviation have changed places. The mean says where a column "
        "is, so it is subtracted; the deviation says how wide, so it divides.",
        lambda features, centre, spread: (features - spread) / centre,
    ),
    Slip(
        "first_column_skipped",
        "The first column is left as it was. `features` has no column of ones to spare.",
        lambda features, centre, spread: np.c_[
            features[:, 0], ((features - centre) / spread)[:, 1:]
        ],
    ),
    Slip(
        "first_column_only",
        "Only the first column is standardized. A `return` inside a loop can do this: it ends the "
        "function on the first pass.",
        lambda features, centre, spread: np.c_[
            ((features - centre) / spread)[:, 0], features[:, 1:]
        ],
    ),
)

CATALOGUE = Catalogue(
    lambda centre, spread, combine, features: combine(features, centre(features), spread(features)),
    [CENTRE, SPREAD, COMBINE],
)
