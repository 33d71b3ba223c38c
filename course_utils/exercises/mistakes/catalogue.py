"""A formula as a chain of steps, each of which can be done right or in several wrong ways.

To diagnose an answer, redo the formula with one step wrong, then two or three, until it gives what
the learner's function gave on every case. Only behaviour is seen, so a slip's advice must be true
of every piece of code that behaves that way.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations, product
from typing import Any

import numpy as np

from ..exercise import Trial, close
from ..verdict import Finding

Way = Callable[..., Any]

# To try every three slips together would take too long, so only these are tried in threes.
COMMONEST = (
    *("sigmoid_missing", "log_base", "cost_sign", "one_term_sign", "zeros_ignored"),
    *("sum_not_mean", "mean_halved", "gradient_sign", "uphill", "alpha_missing"),
    *("intercept_penalized", "penalty_doubled", "half_kept", "penalty_not_over_m"),
)


class Slip:
    """One mistake, and the ways of computing a step that show it."""

    def __init__(self, name: str, advice: str, *ways: Way) -> None:
        self.finding, self.ways = Finding(name, advice), ways


class Step:
    def __init__(self, right: Way, *slips: Slip) -> None:
        self.right, self.slips = right, slips

    def only(self, *names: str) -> Step:
        return Step(self.right, *(slip for slip in self.slips if slip.finding.name in names))

    def without(self, *names: str) -> Step:
        return Step(self.right, *(slip for slip in self.slips if slip.finding.name not in names))

    def plus(self, *slips: Slip) -> Step:
        return Step(self.right, *self.slips, *slips)


class Symptom:
    """A mistake that is known by a pattern in the results, and not by their exact values."""

    def __init__(self, name: str, advice: str, shows: Callable[[list[Trial]], Any]) -> None:
        self.finding, self.shows = Finding(name, advice), shows


@dataclass(frozen=True)
class Catalogue:
    formula: Callable[..., Any]  # takes one function for each step, then the exercise's arguments
    steps: Sequence[Step]
    symptoms: Sequence[Symptom] = ()
    ordinary: int | None = None  # if set, the cases after this many have extreme scores

    def variants(self, count: int) -> Iterator[tuple[tuple[Finding, ...], list[Way]]]:
        """Every way to do `count` steps wrong and the others right."""
        steps = self.steps if count < 3 else [step.only(*COMMONEST) for step in self.steps]
        wrong = [[(s.finding, way) for s in step.slips for way in s.ways] for step in steps]
        for places in combinations(range(len(self.steps)), count):
            for choices in product(*(wrong[place] for place in places)):
                ways = [step.right for step in self.steps]
                for place, (_, way) in zip(places, choices, strict=True):
                    ways[place] = way
                yield tuple(finding for finding, _ in choices), ways

    def explanations(self, trials: list[Trial]) -> list[tuple[Finding, ...]]:
        """The smallest sets of slips that account for every result."""
        if not any(trial.got[np.isfinite(trial.got)].any() for trial in trials):
            return []  # too many slips give nothing but NaN, or nearly 0
        for count in (1, 2, 3):
            found = [
                findings
                for findings, ways in self.variants(count)
                if all(self._reproduces(ways, trial) for trial in trials)
            ]
            if found:
                return list(dict.fromkeys(found))
        return []

    def _reproduces(self, ways: list[Way], trial: Trial) -> bool:
        try:
            result = np.asarray(self.formula(*ways, *trial.given.values()), float)
        except ValueError, IndexError, TypeError:  # two slips may not fit together
            return False
        return close(trial.got.squeeze(), result.squeeze(), trial.tolerance)


def one_step(right: Way, *slips: Slip, symptoms: Sequence[Symptom] = ()) -> Catalogue:
    """The catalogue of a formula that is not worth taking apart."""
    return Catalogue(lambda way, *arguments: way(*arguments), [Step(right, *slips)], symptoms)
