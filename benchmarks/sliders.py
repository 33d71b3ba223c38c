"""Time every slider in a real JupyterLab: python -m benchmarks.sliders [LESSON NUMBER ...]

Each time runs from a key press to the decoded picture, on values not visited before. The usual
`interact` recipe and a floor, a slider that only swaps an 8 × 8 image, are open in windows of their
own. They take turns with ours, so that a slow spell of the machine affects both sides of a ratio.
The exercises are solved, so that the explorers which they drive are timed too.
"""

import sys
import tempfile
import time
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from statistics import median

import nbformat
from playwright.sync_api import Locator, Page, expect

from course_utils.explore.explorer import REST_SECONDS
from course_utils.locations import NOTEBOOKS
from tools.lab import Lab, running_lab
from tools.solved import solved

PRESSES, HEADLINE_PRESSES = 7, 17  # the latter for lesson 6's λ
SETTLE_SECONDS = 6  # some explorers work out their stops while the learner reads
REST_MS = 1000 * REST_SECONDS + 150  # long enough for the sharp picture to have come
RECIPE = """
import matplotlib.pyplot as plt
import numpy as np
from ipywidgets import interact
from sklearn.linear_model import LogisticRegression
from sklearn.preprocessing import PolynomialFeatures
from course_utils.datasets import microchips

chips, expand = microchips(), PolynomialFeatures(6, include_bias=False).fit_transform
x1, x2 = np.meshgrid(*[np.linspace(-1.25, 1.25, 90)] * 2)
X, grid = expand(chips.features), expand(np.column_stack([x1.ravel(), x2.ravel()]))

@interact(log_lam=(-3.0, 3.0, 0.05))
def show(log_lam=0.0):
    model = LogisticRegression(alpha=10**log_lam, max_iter=1000).fit(X, chips.y)
    z = model.decision_function(grid).reshape(x1.shape)
    plt.figure(figsize=(6.4, 4.8), dpi=100)
    plt.contourf(x1, x2, z)
    plt.contour(x1, x2, z, levels=[0])
    plt.scatter(*chips.features.T, c=chips.y)
    plt.show()
"""
FLOOR = """
import io
import ipywidgets as widgets
from PIL import Image

def png(shade):
    Image.new("L", (8, 8), shade).save(file := io.BytesIO(), "PNG")
    return file.getvalue()

images = [png(stop % 256) for stop in range(1001)]
slider, image = widgets.IntSlider(max=1000), widgets.Image(value=images[0], width=8)
slider.observe(lambda change: setattr(image, "value", images[change.new]), "value")
widgets.VBox([slider, image])
"""


def run(lab: Lab, notebook: str) -> Page:
    page = lab.open(notebook)
    lab.run_all()
    page.add_script_tag(path=Path(__file__).with_name("timing.js"))
    time.sleep(SETTLE_SECONDS)
    return page


def watch(panel: Locator) -> None:
    panel.evaluate("panel => watch(() => panel.querySelector('img'))")
    for _ in range(3):  # cells that come into view change their height, and push the panel away
        panel.evaluate("panel => panel.scrollIntoView({block: 'center'})")
        time.sleep(0.3)
    expect(panel.locator("img").first).to_be_in_viewport(ratio=0.99)  # or it need not be painted


def presses(slider: Locator, upset: Locator | None = None) -> Iterator[float]:
    """Step towards the slider's further end, and time each step. Click `upset` before each."""
    page, handle = slider.page, slider.locator(".noUi-handle")
    low, now, high = (
        float(handle.get_attribute(f"aria-value{end}") or 0) for end in ("min", "now", "max")
    )
    key = "ArrowRight" if high - now >= now - low else "ArrowLeft"
    handle.focus()
    time.sleep(REST_MS / 1000)
    while True:
        if upset:
            upset.click()
            handle.focus()
            time.sleep(REST_MS / 1000)
        before = handle.get_attribute("aria-valuenow")
        page.evaluate("pictures = []")
        page.keyboard.down(key)
        time.sleep(REST_MS / 1000)  # asking the page meanwhile would take a core from it
        page.keyboard.up(key)
        milliseconds = page.evaluate("firstPicture(500)")
        if milliseconds is not None:
            yield milliseconds
        elif handle.get_attribute("aria-valuenow") == before:
            return


def by_turns(count: int, *sliders: Iterator[float]) -> list[tuple[float, ...]]:
    """The times of each slider, over up to `count` rounds."""
    return list(zip(*islice(zip(*sliders, strict=False), count), strict=True))


def time_release(slider: Locator) -> float:
    """Drag fast over most of the track. How long after release does the last quick picture come?"""
    page = slider.page
    track = slider.locator(".noUi-base").bounding_box()
    assert track
    slider.locator(".noUi-handle").hover()
    page.evaluate("pictures = []")
    page.mouse.down()
    for fraction in 0.05, 0.95, 0.3:
        page.mouse.move(track["x"] + fraction * track["width"], track["y"], steps=12)
    page.mouse.up()
    page.wait_for_timeout(2 * REST_MS)
    return page.evaluate(
        """() => {
            const quick = pictures.filter(picture => picture.width < pictures.at(-1).width);
            return Math.max(0, (quick.at(-1) ?? pictures.at(-1)).at - actedAt);
        }"""
    )


def yardstick(lab: Lab, name: str, code: str) -> Iterator[float]:
    lab.write_notebook(name, code)
    panel = run(lab.another_window(), name).locator(".jp-OutputArea").first
    watch(panel)
    return presses(panel)


def run_solved(lab: Lab, lesson: Path) -> None:
    notebook = nbformat.read(lesson, as_version=4)
    for cell in notebook.cells:
        cell.source = solved(cell.source)
    nbformat.write(notebook, lab.folder / lesson.name)
    run(lab, lesson.name)


def reset(panel: Locator) -> None:
    panel.get_by_role("button", name="Reset").click()


def time_lesson(lab: Lab, lesson: Path, floor: Iterator[float]) -> None:
    run_solved(lab, lesson)
    rows, floor_times = [], list[float]()
    for number, panel in enumerate(lab.explorers, 1):
        watch(panel)
        for slider in panel.locator(".widget-slider").all():
            ours, floors = by_turns(PRESSES, presses(slider), floor)
            floor_times += floors
            name = f"{lesson.name[:2]}.{number} | {slider.locator('label').inner_text()}"
            rows.append((name, ours, time_release(slider)))
            reset(panel)
    for name, ours, release in rows:
        print(
            f"| {name} | {median(ours):.0f} | {max(ours):.0f} | {median(floor_times):.0f} "
            f"| {median(ours) / median(floor_times):.1f} | {release:.0f} |",
            flush=True,
        )


def time_headline(lab: Lab, lesson: Path, recipe: Iterator[float]) -> None:
    """Lesson 6's λ is timed twice, since a new sample discards the pictures drawn ahead."""
    run_solved(lab, lesson)
    panel = lab.explorers[0]
    watch(panel)
    new_sample = panel.get_by_role("button", name="New sample")
    for case, upset in ("drawn ahead", None), ("not drawn ahead", new_sample):
        lam = presses(panel.locator(".widget-slider").first, upset)
        ours, theirs = map(median, by_turns(HEADLINE_PRESSES, lam, recipe))
        print(f"| {case} | {ours:.0f} | {theirs:.0f} | {theirs / ours:.1f} |", flush=True)
        reset(panel)


def main(numbers: list[int]) -> None:
    lessons = dict(enumerate(sorted(NOTEBOOKS.glob("*.ipynb"))))
    numbers = numbers or list(lessons)
    with tempfile.TemporaryDirectory() as scratch, running_lab(Path(scratch)) as lab:
        if 6 in numbers:
            print("| Lesson 6's λ | Ours, ms | Recipe, ms | Speed-up |\n|---|--:|--:|--:|")
            time_headline(lab, lessons[6], yardstick(lab, "recipe.ipynb", RECIPE))
        floor = yardstick(lab, "floor.ipynb", FLOOR)
        print("\n| Lesson | Slider | Median ms | Worst ms | Floor ms | × floor | Release ms |")
        print("|---|---|--:|--:|--:|--:|--:|")
        for number in numbers:
            time_lesson(lab, lessons[number], floor)


if __name__ == "__main__":
    main([int(number) for number in sys.argv[1:]])
