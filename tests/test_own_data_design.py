"""Training's matrices are what a fresh encoder gives, and take less room to make."""

import tracemalloc

import numpy as np
import pandas as pd
import pytest
from sklearn.base import clone

from course_utils import add_intercept
from course_utils.own_data import make_encoder, prepare, train
from course_utils.own_data.design import Design


def features_with_gaps(rng, numbers, texts, rows=60):
    cells = {f"x{j}": pd.Series(rng.normal(5, 3, rows)) for j in range(numbers)}
    for j in range(texts):  # the larger counts are so rare that some are only in held-out rows
        cells[f"t{j}"] = pd.Series([f"no{k}" for k in rng.geometric(0.2, rows)], dtype=object)
    table = pd.DataFrame(cells)
    return table.mask(rng.random(table.shape) < 0.1)


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize(("numbers", "texts"), [(2, 2), (0, 2), (2, 0)])
def test_the_matrices_are_those_of_an_encoder_that_never_saw_the_held_out_rows(
    seed, numbers, texts
):
    rng = np.random.default_rng(seed)
    features, held_out = features_with_gaps(rng, numbers, texts), rng.random(60) < 0.3
    encoder = make_encoder(features).fit(features[~held_out])
    for X, rows in zip(Design(features).matrices(held_out), (~held_out, held_out), strict=True):
        assert X.dtype == float
        np.testing.assert_allclose(X, add_intercept(encoder.transform(features[rows])))


def test_the_encoder_that_is_handed_on_gives_floats_for_text_alone():
    features = features_with_gaps(np.random.default_rng(0), numbers=0, texts=2)
    encoder = Design(features).encoder
    assert encoder.transform(features).dtype == float
    assert clone(encoder).fit_transform(features).dtype == float


def test_training_never_holds_two_copies_of_the_encoded_rows():
    rng = np.random.default_rng(0)
    table = pd.DataFrame({f"t{j}": rng.integers(40, size=5000) for j in range(10)}).map(
        "no{}".format
    )
    table["x"], table["label"] = rng.normal(size=5000), rng.integers(2, size=5000)
    problem = prepare(table, "label")
    train(problem)  # so that no import is counted
    tracemalloc.start()
    report = train(problem).report()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert len(report.weights) == 401
    assert peak < 1.6 * 8 * len(problem.rows.train) * 402
