import numpy as np
import pytest
from sklearn.datasets import load_breast_cancer, load_digits

import course_utils as cu
from course_utils import datasets, synthetic


@pytest.mark.parametrize("name", ["admissions", "microchips"])
def test_the_shipped_file_is_the_start_of_the_generators_draw(name):
    data, (features, y) = getattr(datasets, name)(), getattr(synthetic, f"draw_{name}")(500)
    assert np.array_equal(data.features, features[: len(data.y)])
    assert np.array_equal(data.y, y[: len(data.y)])


def test_a_large_draw_recovers_the_true_parameters():
    marks, y = synthetic.draw_admissions(100_000)
    theta = cu.fit(cu.add_intercept(marks), y).theta
    assert theta == pytest.approx(synthetic.ADMISSIONS_THETA, rel=0.03)
    tests, y = synthetic.draw_microchips(100_000, noise=2)
    theta = cu.fit(cu.add_intercept(synthetic.microchip_score(tests)[:, None]), y).theta
    assert theta == pytest.approx([0, 1 / 2], abs=0.03)


def test_real_data_match_their_sources():
    assert np.array_equal(datasets.digits().features, load_digits().data)
    assert np.array_equal(datasets.digits().y, load_digits().target)
    assert np.array_equal(datasets.wisconsin().features, load_breast_cancer().data)
    assert datasets.wisconsin().y.sum() == 212  # the malignant masses
    assert np.unique(datasets.penguins().y, return_counts=True)[1].tolist() == [151, 68, 123]
