"""The workbench's text and tables as HTML. Whatever came from a file passes through `text`."""

import html
from collections.abc import Iterable, Sequence

import numpy as np
import pandas as pd

from ...own_data.cells import spell
from ...own_data.problem import Problem
from ...own_data.report import Report
from ...own_data.training import Training
from ...own_data.wording import count, shorten, some
from ...plots import ORANGE

MOST_COLUMNS, MOST_WEIGHTS, MOST_CLASSES = 60, 600, 20


def text(content: object) -> str:
    # Alone in an element, a dollar cannot pair with another to make a formula.
    return html.escape(str(content)).replace("$", "<span>$</span>")


def sentence(content: str) -> str:
    return f'<div style="margin: 4px 0">{text(content)}</div>'


def problem_text(content: str) -> str:
    style = f"border-left: 4px solid {ORANGE}; padding-left: 10px"
    return f'<div role="alert" style="{style}">{sentence(content)}</div>'


def bullets(notes: Sequence[str]) -> str:
    items = [f"<li>{text(note)}</li>" for note in notes]
    style = "margin: 4px 0" + "; max-height: 300px; overflow: auto" * (len(notes) > 12)
    return f'<ul style="{style}">{"".join(items)}</ul>'


def grid(caption: str, header: Iterable[object], rows: Iterable[Iterable[object]]) -> str:
    """A table whose first column names the rows. It scrolls if it is large."""
    head = "".join(f"<th>{text(shorten(str(name), 60))}</th>" for name in header)
    body = "".join(
        f"<tr><th>{text(shorten(str(name), 80))}</th>"
        + "".join(f"<td>{text(cell)}</td>" for cell in cells)
        + "</tr>"
        for name, *cells in rows
    )
    return (
        f'<div style="margin: 10px 0 2px 0"><b>{text(caption)}</b></div>'
        '<div style="max-height: 360px; overflow: auto" tabindex="0">'
        f'<table style="margin: 0"><thead><tr>{head}</tr></thead><tbody>{body}</tbody></table>'
        "</div>"
    )


def preview(table: pd.DataFrame, caption: str = "The first rows") -> str:
    shown = table.iloc[:, :MOST_COLUMNS]
    kinds = [{"M": "dates", "O": "text"}.get(kind.kind, "numbers") for kind in shown.dtypes]
    rows = [["read as", *kinds], ["gaps", *(f"{gaps:,}" for gaps in shown.isna().sum())]]
    for number, cells in enumerate(shown.head().itertuples(index=False), 1):
        rows.append([f"row {number}", *("" if pd.isna(c) else shorten(spell(c)) for c in cells)])
    caption += f" of {len(table):,}, in {count(table.shape[1], 'column')}"
    if table.shape[1] > MOST_COLUMNS:
        caption += f" ({MOST_COLUMNS} shown)"
    return grid(caption, ["", *shown.columns], rows)


def problem_page(problem: Problem) -> str:
    y, names = problem.target.y, problem.classes
    sizes = [f"{shorten(c)!r} ({n:,})" for c, n in zip(names, np.bincount(y[y >= 0]), strict=True)]
    classes = f"The classes of {problem.target.name!r}, with their rows: {some(sizes, 10)}."
    if len(names) == 2:
        classes += f" The positive class is {shorten(names[1])!r}."
    return bullets([classes, *problem.notes])


def results(training: Training, lam: float) -> str:
    report, chosen = training.report(lam), training.report()
    parts = [sentence(report.summary())]
    if report is not chosen:
        parts.append(
            problem_text(
                f"You have overruled cross-validation, whose λ = {chosen.lam:g} got "
                f"{chosen.test.accuracy:.1%}. If these test results helped you to pick "
                f"λ = {lam:g}, they flatter it: quote the {chosen.test.accuracy:.1%} and its λ."
            )
        )
    return "".join(
        [*parts, _scores(report), _confusion(report), _by_class(report), _weights(report)]
    )


def _scores(report: Report) -> str:
    rows = [
        [name, f"{scores.accuracy:.1%}", f"{scores.recall.mean():.1%}", f"{scores.log_loss:.3f}"]
        + ([] if scores.auc is None else [f"{scores.auc:.3f}"])
        for name, scores in (("model", report.test), ("baseline", report.baseline))
    ]
    header = ["", "accuracy", "mean recall", "log loss", "area under ROC"]
    return grid("On the test rows", header[: len(rows[0])], rows)


def _confusion(report: Report) -> str:
    counts, names = report.test.counts, report.classes
    if len(names) <= MOST_CLASSES:
        rows = [[name, *(f"{n:,}" for n in row)] for name, row in zip(names, counts, strict=True)]
        return grid("Confusion matrix", ["true ↓ predicted →", *names], rows)
    wrong = counts - np.diag(counts.diagonal())
    largest = np.argsort(-wrong, axis=None, kind="stable")[: min(MOST_CLASSES, (wrong > 0).sum())]
    pairs = zip(*np.unravel_index(largest, wrong.shape), strict=True)
    rows = [[names[true], shorten(names[said]), f"{wrong[true, said]:,}"] for true, said in pairs]
    return grid("Confusion matrix: its commonest mistakes", ["true", "predicted", "rows"], rows)


def _by_class(report: Report) -> str:
    test = report.test
    rows = [
        [name, f"{size:,}", "never predicted" if np.isnan(p) else f"{p:.1%}", f"{recall:.1%}"]
        for name, size, p, recall in zip(
            report.classes, test.counts.sum(axis=1), test.precision, test.recall, strict=True
        )
    ]
    return grid("Class by class", ["", "test rows", "precision", "recall"], rows)


def _weights(report: Report) -> str:
    weights = report.weights
    shown = weights.head(MOST_WEIGHTS // weights.shape[1])
    caption = "Weights, in log-odds: per standard deviation, or as differences between categories"
    if len(shown) < len(weights):
        caption += f" (the largest {len(shown)} of {len(weights):,} rows)"
    rows = [[name, *(f"{w:+z.2f}" for w in row)] for name, *row in shown.itertuples(name=None)]
    return grid(caption, ["", *(f"for {name}" for name in weights.columns)], rows)


def code(source: str) -> str:
    return f'<pre style="margin: 4px 0; white-space: pre-wrap">{html.escape(source)}</pre>'
