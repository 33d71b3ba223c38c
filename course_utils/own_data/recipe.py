"""A few lines of Python that reproduce a report. The learner's text enters only through repr."""

import os
import textwrap
from pathlib import Path

from ..locations import DATA
from .training import Training

RECIPE = """\
from sklearn.pipeline import make_pipeline

from course_utils.classifier import LogisticClassifier
{data_import}from course_utils.own_data import make_encoder, prepare
from course_utils.tables import read_table

table = read_table({source})
features = [{features}]
problem = prepare(table, {arguments})
train_rows, test_rows, y_train, y_test = problem.split()

classifier = LogisticClassifier(lam={lam:g}, standardize=False)  # the encoder standardizes
model = make_pipeline(make_encoder(train_rows), classifier).fit(train_rows, y_train)
print(f"Accuracy on the test rows: {{model.score(test_rows, y_test):.1%}}")
"""


def code_for(
    training: Training, path: str | os.PathLike[str], lam: float | None = None, **options: object
) -> str:
    """`path` and `options` are what `read_table` was given."""
    problem, path = training.problem, Path(path)
    shipped = path.parent == DATA  # its place differs from one computer to the next
    source = [f"DATA / {path.name!r}" if shipped else repr(path.as_posix())]
    source += [f"{name}={value!r}" for name, value in options.items() if value is not None]
    arguments = [repr(problem.target.name), "features"]
    if len(problem.classes) == 2:
        arguments.append(f"positive={problem.classes[1]!r}")
    if problem.drop_rare:
        arguments.append("drop_rare=True")
    return RECIPE.format(
        data_import="from course_utils.locations import DATA\n" * shipped,
        source=", ".join(source),
        features=_listed(problem.features),
        arguments=", ".join(arguments),
        lam=training.report(lam).lam,
    )


def _listed(names: tuple[str, ...]) -> str:
    """The names in lines of about 80 characters, broken only between names."""
    lines = [""]
    for name in names:
        if lines[-1] and len(lines[-1] + name) > 80:
            lines.append("")
        lines[-1] += f"{name!r}, "
    if len(lines) == 1:
        return lines[0].removesuffix(", ")
    return "\n" + textwrap.indent("\n".join(map(str.rstrip, lines)), "    ") + "\n"
