"""From a learner's table to a scored classifier, with no widgets. docs/own-data.md has the rules.

`prepare` settles the classes, the columns and the split; `train` chooses λ and writes the reports;
`predict_table` and `save_predictions` label a second table; `code_for` reproduces a report.
"""

from .encoding import make_encoder
from .export import save_predictions
from .predictions import predict_table
from .problem import prepare
from .recipe import code_for
from .training import train

__all__ = ["code_for", "make_encoder", "predict_table", "prepare", "save_predictions", "train"]
