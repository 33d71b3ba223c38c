"""Compare `fit` with its peers across shapes, kinds of column and λ: python -m benchmarks.sweep

The method is that of `benchmarks.fit`. Each cell holds the speed-ups at the four values of λ, with
a dash where the classes are separable.
"""

import warnings
from statistics import median

import course_utils as cu

from .fit import compare
from .problems import SWEPT

SHAPES = ["250x20", "1500x30", "8000x20", "80000x10", "4000x80", "700x150", "6000x400"]
SHAPES += ["400x400", "120x500"]
SUFFIXES = {"independent": ""} | {kind: f"-{kind}" for kind in SWEPT}
LAMS, SEED = [0, 0.01, 1, 100], 5


def main() -> None:
    warnings.simplefilter("ignore")  # peers warn when a loose setting stops them early
    print(f"| Rows × features | {' | '.join(SUFFIXES)} | Most memory ÷ X | X, MB |")
    print("|---" * (1 + len(SUFFIXES)) + "|--:|--:|")
    speed_ups = []
    for shape in SHAPES:
        cells, memory = [], 0.0
        for suffix in SUFFIXES.values():
            figures = []
            for lam in LAMS:
                try:
                    result = compare(shape + suffix, SEED, lam)
                except cu.NoMinimumError:
                    figures.append("–")
                    continue
                speed_ups.append(result.peer / result.ours)
                figures.append(f"{speed_ups[-1]:.{1 if speed_ups[-1] < 10 else 0}f}")
                memory = max(memory, result.memory / result.X.nbytes)
            cells.append(", ".join(figures))
        cells += [f"{memory:.2f}", f"{result.X.nbytes / 1e6:.2f}"]
        print(f"| {shape.replace('x', ' × ')} | {' | '.join(cells)} |", flush=True)
    print(
        f"\n{sum(ratio >= 2 for ratio in speed_ups)} of {len(speed_ups)} reach 2×; "
        f"the median is {median(speed_ups):.1f}× and the lowest {min(speed_ups):.1f}×."
    )


if __name__ == "__main__":
    main()
