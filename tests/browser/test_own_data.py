"""Lesson 9 in JupyterLab: from a learner's file to exported predictions."""

import numpy as np
import pandas as pd
from playwright.sync_api import expect

from ..test_own_data import sample

PATIENCE = 30_000  # milliseconds


def open_lesson(lab):
    page = lab.open("09_your_own_data.ipynb", height=1200)
    lab.run_all()
    return page.locator(".course-step").all()


def press(step, name):
    step.get_by_role("button", name=name).click()


def pick(step, file):
    press(step, "Refresh")
    step.get_by_label("file", exact=True).select_option(label=file)


def says(step, text):
    expect(step).to_contain_text(text, timeout=PATIENCE)


def test_from_a_file_to_exported_predictions(lab):
    before = set(lab.folder.glob("*.csv"))
    file, choices, pictures, results, predictions, code = open_lesson(lab)
    says(results, "69 of 69")
    assert set(lab.folder.glob("*.csv")) == before

    names = {"a": "$5 to $10", "b": "<b>x</b>", "y": "bought"}
    table = sample().replace({"no": "=1+1"}).rename(columns=names)
    table.assign(id=range(300), shop=["n", "s"] * 150).to_csv(lab.folder / "shop.csv", index=False)
    new = pd.DataFrame({"<B>X</B>": [0.1, 0.2], "$5 to $10": [-3.5, 3.5]})
    new.to_csv(lab.folder / "new.csv", index=False)
    pick(file, "shop.csv")
    says(file, "$5 to $10")
    says(results, "There is no model")
    choices.get_by_label("target").select_option(label="bought")
    says(choices, "The positive class is 'yes'")
    says(choices, "Left out: 'id' looks like an identifier")
    choices.get_by_label("features").select_option(label="shop")
    press(choices, "Leave out")
    says(choices, "Left out by your choice: 'shop'")
    press(choices, "Train")
    says(results, "of 60 test rows right")
    says(results, "<b>x</b>")
    says(code, "['$5 to $10', '<b>x</b>']")
    assert lab.page.locator(".course-step mjx-container").count() == 0

    image = pictures.locator("img")
    assert "boundary" in image.get_attribute("title")
    first = image.get_attribute("src")
    pictures.locator(".noUi-handle").press("ArrowRight")
    says(results, "You have overruled")
    expect(image).not_to_have_attribute("src", first)

    pick(predictions, "new.csv")
    for name in "new-predictions.csv", "new-predictions-2.csv":
        press(predictions, "Predict and save")
        says(predictions, f"Saved as {name}")
    saved = pd.read_csv(lab.folder / "new-predictions.csv")
    assert saved["predicted bought"].tolist() == ["'=1+1", "yes"]
    assert saved["$5 to $10"].tolist() == [-3.5, 3.5]


def test_stop_ends_a_long_training(lab):
    rng = np.random.default_rng(0)
    table = pd.DataFrame(rng.normal(size=(10_000, 100)).round(2)).add_prefix("x")
    table.assign(label=rng.integers(0, 80, 10_000)).to_csv(lab.folder / "long.csv", index=False)
    file, choices, _, results, *_ = open_lesson(lab)
    pick(file, "long.csv")
    says(choices, "Using 100 columns")
    press(choices, "Train")
    says(choices, "Training…")
    press(choices, "Stop")
    says(choices, "Stopped")
    says(results, "There is no model")

    pick(file, "the course's penguins")
    says(choices, "Using 7 columns")
    press(choices, "Train")
    says(results, "69 of 69")
