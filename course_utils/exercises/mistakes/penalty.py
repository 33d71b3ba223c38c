"""The steps of the penalty and of its slope."""

import numpy as np

from .catalogue import Slip, Step

# Which parameters are penalized: theta, with zeros in place of those that are spared.
PENALIZED = Step(
    lambda theta: np.append(0, theta[1:]),
    Slip(
        "intercept_penalized",
        "θ₀ is penalized with the others. The intercept only says how common the class is and "
        "adds no wiggle to the boundary, so the penalty spares it.",
        lambda theta: theta,
    ),
    Slip(
        "first_weight_spared",
        "θ₁ escapes the penalty. In Octave `theta(1)` is the intercept and the weights start at 2. "
        "Python counts from 0, so the intercept is `theta[0]`, and it alone is spared.",
        lambda theta: np.append([0, 0], theta[2:]),
        lambda theta: np.append([theta[0], 0], theta[2:]),
    ),
    Slip(
        "last_weight_spared",
        "The last weight escapes the penalty. Only the intercept, which comes first, is spared. "
        "Remember that a range or a slice stops just before its end.",
        lambda theta: np.append(theta[:-1], 0),
        lambda theta: np.concatenate([[0], theta[1:-1], [0]]),
    ),
    Slip(
        "one_parameter_penalized",
        "Only one parameter is penalized. The penalty covers every weight from θ₁ on: `theta[1]` "
        "is one number, and a slice needs its colon, on the right side of the 1.",
        lambda theta: theta * (np.arange(len(theta)) == 1),
        lambda theta: theta * (np.arange(len(theta)) == 0),
        lambda theta: theta * (np.arange(len(theta)) == len(theta) - 1),
    ),
)
SIZE = Step(
    lambda weights: weights @ weights,
    Slip(
        "weights_not_squared",
        "The weights are not squared in the penalty. Squaring makes a negative weight cost as "
        "much as a positive one, and a large weight far more than a small one.",
        lambda weights: weights.sum(),
        lambda weights: 2 * weights.sum(),
        lambda weights: abs(weights).sum(),
    ),
    Slip(
        "sum_squared",
        "The weights are added first and then squared, so opposite signs cancel. Square each "
        "weight, then add.",
        lambda weights: weights.sum() ** 2,
    ),
    Slip(
        "norm_not_squared",
        "The penalty uses the length of the weight vector, which is the square root of the sum of "
        "squares. It needs the sum itself.",
        lambda weights: np.sqrt(weights @ weights),
    ),
    Slip(
        "squares_averaged",
        "The squared weights are averaged. The penalty adds them, and divides by the number of "
        "examples, not of weights.",
        lambda weights: weights @ weights / (len(weights) - 1),
    ),
    Slip(
        "squares_not_added",
        "The squared weights are never added up, so the cost is an array and not one number.",
        lambda weights: weights[1:] ** 2,
        lambda weights: weights**2,
    ),
)
PULL = Step(
    lambda weights: weights,
    Slip(
        "penalty_not_differentiated",
        "What is added to each slope is not the slope of θⱼ². Differentiate the square, and keep "
        "the sign of θⱼ: a negative weight is pulled up and a positive one down.",
        lambda weights: weights**2,
        np.sign,
        np.abs,
    ),
    Slip(
        "penalty_summed",
        "The weights are added up in the penalty's slope. The slope along θⱼ involves θⱼ alone, "
        "so there is no sum here.",
        lambda weights: weights.sum(),
        lambda weights: weights.sum() * (weights != 0),
        lambda weights: weights @ weights,
        lambda weights: weights @ weights * (weights != 0),
    ),
)


def factor(two: int, *slips: Slip) -> Step:
    """The penalty's factor, λ / (two·m), where `two` is 2 in the cost and 1 in the gradient."""
    return Step(
        lambda lam, m, n: lam / (two * m),
        Slip(
            "lambda_missing",
            "The penalty is not multiplied by `lam`, so it stays the same whatever λ is.",
            lambda lam, m, n: 1 / (two * m),
        ),
        Slip(
            "lambda_squared",
            "λ is squared in the penalty, or multiplied in twice. It is a plain factor.",
            lambda lam, m, n: lam**2 / (two * m),
        ),
        Slip(
            "penalty_not_over_m",
            "The penalty is not divided by m. The losses are, and the penalty must be too, or it "
            "is m times too strong.",
            lambda lam, m, n: lam / two,
        ),
        Slip(
            "lambda_divides",
            "The penalty is divided by λ. A larger λ must make it stronger.",
            lambda lam, m, n: 1 / np.float64(lam * two * m),
        ),
        Slip(
            "penalty_times_m",
            "The penalty is multiplied by m where it should be divided. Python reads `a / 2 * m` "
            "from left to right, so a denominator needs brackets.",
            lambda lam, m, n: lam / two * m,
        ),
        Slip(
            "penalty_over_m_twice",
            "The penalty is divided by m twice. If it has its own m, add it after the mean is "
            "taken.",
            lambda lam, m, n: lam / (two * m * m),
        ),
        Slip(
            "penalty_over_n",
            "The penalty is divided by the number of parameters or features. It should be m, the "
            "number of examples.",
            lambda lam, m, n: lam / (two * (n + 1)),
            lambda lam, m, n: lam / (two * n),
        ),
        *slips,
    )


JOIN = Step(
    lambda plain, penalty: plain + penalty,
    Slip(
        "penalty_subtracted",
        "The penalty has the wrong sign, so it rewards large weights. It must add to the cost.",
        lambda plain, penalty: plain - penalty,
    ),
    Slip(
        "penalty_missing",
        "The penalty never reaches the result: this is what λ = 0 would give.",
        lambda plain, penalty: plain,
    ),
    Slip(
        "penalty_multiplies",
        "The penalty multiplies the part that comes from the data. It should be added to it.",
        lambda plain, penalty: plain * penalty,
    ),
    Slip(
        "penalty_only",
        "This is the penalty's part alone. It must be added to the part that comes from the data.",
        lambda plain, penalty: penalty,
    ),
)
NO_HALF = Slip(
    "penalty_doubled",
    "The penalty is twice its size. Either the 2 is missing from its denominator, or it is added "
    "twice: `cu.cost` adds it too if you pass it `lam`.",
    lambda lam, m, n: lam / m,
)
BARE_LAMBDA = Slip(
    "penalty_not_over_2m",
    "The penalty is λ times the sum, with no denominator. It is divided by m, as the losses are, "
    "and by a 2 that tidies its slope.",
    lambda lam, m, n: lam,
)
SLOPE_FACTORS = [
    Slip(
        "half_kept",
        "The penalty's slope is half its size. Differentiating θⱼ² brings down a 2, which cancels "
        "the 2 in the cost's 2m.",
        lambda lam, m, n: lam / (2 * m),
    ),
    Slip(
        "penalty_slope_doubled",
        "The penalty's slope is twice its size. Either the 2 from the square has not been "
        "cancelled, or it is added twice: `cu.gradient` adds it too if you pass it `lam`.",
        lambda lam, m, n: 2 * lam / m,
    ),
]
