"""Write the CSVs in data/ that can be rebuilt: python -m tools.make_data"""

from collections.abc import Sequence

import numpy as np
from sklearn.datasets import load_breast_cancer, load_digits

from course_utils.locations import DATA
from course_utils.synthetic import draw_admissions, draw_microchips


def write(name: str, header: Sequence[str], features: np.ndarray, y: np.ndarray) -> None:
    table = np.column_stack([features, y])
    np.savetxt(DATA / f"{name}.csv", table, "%.10g", ",", header=",".join(header), comments="")


def main() -> None:
    write("admissions", ["exam_1", "exam_2", "admitted"], *draw_admissions())
    write("microchips", ["test_1", "test_2", "accepted"], *draw_microchips())
    digits, cancer = load_digits(), load_breast_cancer()
    write("digits", [*digits.feature_names, "digit"], digits.data, digits.target)
    # scikit-learn codes benign as 1; here 1 is the thing to detect.
    write("wisconsin", [*cancer.feature_names, "malignant"], cancer.data, 1 - cancer.target)


if __name__ == "__main__":
    main()
