"""Time every slider in a real JupyterLab: python -m benchmarks.sliders [LESSON NUMBER ...]

Each time runs from a key press to the decoded picture, on values not visited before. The same
run times the usual `interact` recipe, and a floor: a slider that only swaps an 8 × 8 image.
The exercises are solved, so that the explorers which they drive are timed too.
"""

import sys
import tempfile
import time
from pathlib import Path
from statistics import median

import nbformat
from playwright.sync_api import Locator, Page

from course_utils.explore.explorer import REST_SECONDS
from course_utils.locations import NOTEBOOKS
from tools.lab import Lab, running_lab
from tools.solved import solved

PRESSES, HEADLINE_PRESSES = 7, 17  # the latter for the recipe, the floor and lesson 6's λ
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

@interact(log_lam=(-3.0, 3.0, 0.1))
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

images = [png(shade) for shade in range(101)]
slider, image = widgets.IntSlider(), widgets.Image(value=images[0], width=8)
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
    panel.evaluate("panel => panel.scrollIntoView({block: 'center'})")


def time_keys(handle: Locator, presses: int, upset: Locator | None = None) -> list[float]:
    """Step from the slider's start towards its further end. Click `upset` before each step."""
    page = handle.page
    low, now, high = (
        float(handle.get_attribute(f"aria-value{end}") or 0) for end in ("min", "now", "max")
    )
    key = "ArrowRight" if high - now >= now - low else "ArrowLeft"
    handle.focus()
    time.sleep(REST_MS / 1000)
    times = []
    for _ in range(presses):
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
            times.append(milliseconds)
        elif handle.get_attribute("aria-valuenow") == before:
            break
    return times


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


def time_yardstick(lab: Lab, name: str, code: str) -> float:
    cells = [nbformat.v4.new_code_cell(code)]
    kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
    nbformat.write(nbformat.v4.new_notebook(cells=cells, metadata=kernel), lab.folder / name)
    panel = run(lab, name).locator(".jp-OutputArea").first
    watch(panel)
    return median(time_keys(panel.locator(".noUi-handle").first, HEADLINE_PRESSES))


def trials(name: str, panel: Locator) -> list[tuple[str, int, Locator | None]]:
    """Lesson 6's λ is timed twice, since a new sample discards the pictures drawn ahead."""
    if name != "06.1 | λ":
        return [(name, PRESSES, None)]
    new_sample = panel.get_by_role("button", name="New sample")
    return [
        (name, HEADLINE_PRESSES, None),
        (f"{name}, not drawn ahead", HEADLINE_PRESSES, new_sample),
    ]


def main(numbers: list[int]) -> None:
    with tempfile.TemporaryDirectory() as scratch, running_lab(Path(scratch)) as lab:
        recipe = time_yardstick(lab, "recipe.ipynb", RECIPE)
        floor = time_yardstick(lab, "floor.ipynb", FLOOR)
        print(f"recipe {recipe:.0f} ms, floor {floor:.1f} ms\n")
        print("| Lesson | Slider | Median ms | Worst ms | × floor | Recipe ÷ ours | Release ms |")
        print("|---|---|--:|--:|--:|--:|--:|")
        for lesson in sorted(NOTEBOOKS.glob("*.ipynb")):
            if numbers and int(lesson.name[:2]) not in numbers:
                continue
            notebook = nbformat.read(lesson, as_version=4)
            for cell in notebook.cells:
                cell.source = solved(cell.source)
            nbformat.write(notebook, lab.folder / lesson.name)
            run(lab, lesson.name)
            for number, panel in enumerate(lab.explorers, 1):
                watch(panel)
                for slider in panel.locator(".widget-slider").all():
                    name = f"{lesson.name[:2]}.{number} | {slider.locator('label').inner_text()}"
                    for row, presses, upset in trials(name, panel):
                        times = time_keys(slider.locator(".noUi-handle"), presses, upset)
                        ours = median(times)
                        print(
                            f"| {row} | {ours:.0f} | {max(times):.0f} | {ours / floor:.1f} "
                            f"| {recipe / ours:.1f} | {time_release(slider):.0f} |",
                            flush=True,
                        )
                        panel.get_by_role("button", name="Reset").click()


if __name__ == "__main__":
    main([int(number) for number in sys.argv[1:]])
