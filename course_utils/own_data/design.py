"""The X for each of training's fits: what a new encoder would give, after a column of ones.

Text is encoded once for all the fits and kept at a byte a cell, so only one X is held at a time.
"""

import numpy as np
import pandas as pd
from sklearn.base import clone

from ..inputs import Array
from .encoding import make_encoder


class Design:
    """`encoder` has been fitted to all the rows."""

    def __init__(self, features: pd.DataFrame) -> None:
        self.encoder = make_encoder(features).set_params(text__onehotencoder__dtype=bool)
        encoded = self.encoder.fit_transform(features)
        self._flags = encoded[:, self.encoder.output_indices_["text"]].astype(bool)
        # The reports hand this encoder on, and there it must give floats.
        self.encoder.set_params(text__onehotencoder__dtype=np.float64)
        self.encoder.named_transformers_["text"].set_params(onehotencoder__dtype=np.float64)
        _, self._scaling, names = self.encoder.transformers[0]
        self._numbers = features[names].to_numpy(float)

    def matrices(self, held_out: np.ndarray) -> tuple[Array, Array]:
        """X for the rows to fit and X for those held out, from which not even a mean is learnt."""
        numbers, fitted = self._numbers, ~held_out
        if numbers.size:
            numbers = clone(self._scaling).fit(numbers[fitted]).transform(numbers)
        seen = self._flags[fitted].any(axis=0)
        flags = self._flags if seen.all() else self._flags.compress(seen, axis=1)
        parts = np.ones((len(numbers), 1)), numbers, flags
        return np.hstack([p[fitted] for p in parts]), np.hstack([p[held_out] for p in parts])
