"""The solutions are the checker's truth, so they are held against independent answers."""

import numpy as np
import pytest
import statsmodels.api as sm
from scipy.differentiate import jacobian
from scipy.special import expit, log_expit, logit
from sklearn import metrics
from sklearn.linear_model import LogisticRegression
from sklearn.multiclass import OneVsRestClassifier
from sklearn.preprocessing import PolynomialFeatures, scale

from course_utils.exercises.syllabus import EXERCISES


def classifier(lam):
    return LogisticRegression(alpha=lam, solver="newton-cholesky", tol=1e-12)


def penalized(theta, X, y, lam):
    loss = metrics.log_loss(y, expit(X @ theta))
    return loss + lam * np.linalg.norm(theta[1:]) ** 2 / (2 * len(y))


def slopes(f, theta):
    return jacobian(lambda points: np.apply_along_axis(f, 0, points), theta, maxiter=2).df


def newton_step(theta, X, y):
    model = sm.Logit(y, X)
    return theta - np.linalg.inv(model.hessian(theta)) @ model.score(theta)


def choose_lambda(lams, X, y, X_val, y_val):
    fits = {lam: classifier(lam).fit(X[:, 1:], y) for lam in lams}
    return min(lams, key=lambda lam: metrics.log_loss(y_val, fits[lam].predict_proba(X_val[:, 1:])))


def train_one_vs_all(X, labels, lam):
    fits = OneVsRestClassifier(classifier(lam)).fit(X[:, 1:], labels).estimators_
    return [np.append(fit.intercept_, fit.coef_) for fit in fits]


def cheapest_threshold(false_alarm_price, miss_price):
    h = np.linspace(0, 1, 2_000_001)
    return h[np.argmax((1 - h) * false_alarm_price <= h * miss_price)]


def odds_ratio(weight, change):
    before, after = expit(0.3), expit(0.3 + weight * change)
    return after / (1 - after) / (before / (1 - before))


INDEPENDENT = {
    "sigmoid": expit,
    "hypothesis": lambda theta, X: sm.Logit(np.zeros(len(X)), X).predict(theta),
    "log_odds": logit,
    "predict": lambda theta, X: expit(X @ theta) >= 0.5,
    "boundary_x2": lambda theta, x1: [np.roots([theta[2], theta @ [1, x, 0]])[0] for x in x1],
    "quadratic_features": PolynomialFeatures(2).fit_transform,
    "cost": lambda theta, X, y: penalized(theta, X, y, 0),
    "stable_cost": lambda theta, X, y: -log_expit((2 * y - 1) * (X @ theta)).mean(),
    "gradient": lambda theta, X, y: -sm.Logit(y, X).score(theta) / len(y),
    "numerical_gradient": slopes,
    "descent_step": lambda theta, X, y, alpha: theta + alpha * sm.Logit(y, X).score(theta) / len(y),
    "standardize": scale,
    "minimize_cost": lambda X, y: sm.Logit(y, X).fit(disp=False).params,
    "newton_step": newton_step,
    "regularized_cost": penalized,
    "regularized_gradient": lambda theta, *rest: slopes(lambda t: penalized(t, *rest), theta),
    "choose_lambda": choose_lambda,
    "train_one_vs_all": train_one_vs_all,
    "most_confident": lambda thetas, X: [np.argsort(expit(thetas @ row))[-1] for row in X],
    "precision_recall": lambda *both: (metrics.precision_score(*both), metrics.recall_score(*both)),
    "cheapest_threshold": cheapest_threshold,
    "odds_ratio": odds_ratio,
}


@pytest.mark.parametrize("name", EXERCISES)
def test_a_solution_agrees_with_an_independent_answer(name):
    exercise = EXERCISES[name]
    tolerance = 2e-3 if name == "minimize_cost" else 1e-6  # BFGS stops at a slope of 1e-5
    for case, answer in zip(exercise.cases, exercise.answers, strict=True):
        independent = np.asarray(INDEPENDENT[name](*case.arguments), float)
        np.testing.assert_allclose(answer, independent, tolerance, tolerance, strict=True)
