"""What holds for every explorer. The claims of each lesson are tested in files of their own."""

import gc
import itertools
import random
import re

import pytest
from matplotlib.backends.backend_agg import RendererAgg

from course_utils.explore.controls import values_of
from course_utils.explore.ellipse import EllipseExplorer
from tools.explorers import all_explorers


@pytest.fixture(params=all_explorers(), ids=lambda kind: kind.__name__)
def explorer(request):
    return request.param()


def look(explorer):
    return bytes(explorer.image.value), explorer.readout.value


def assert_explained(explorer):
    assert explorer.shown.text
    assert not re.search(r"\b(nan|inf)\b|np\.float", explorer.shown.text)


def test_each_control_through_its_range(explorer):
    for name, control in explorer.controls.items():
        values = values_of(control)
        for value in [*values[:: 1 + len(values) // 30], values[-1]]:
            explorer.set(**{name: value})
            assert_explained(explorer)
        explorer.reset()


def test_extremes_in_combination(explorer):
    ends = [(values[0], values[-1]) for values in map(values_of, explorer.controls.values())]
    for setting in itertools.product(*ends):
        explorer.set(**dict(zip(explorer.controls, setting, strict=True)))
        assert_explained(explorer)


def test_the_picture_does_not_depend_on_the_route(explorer):
    first, other, rng = look(explorer), type(explorer)(), random.Random(0)
    seen = {first}
    for _ in range(4):
        for control in explorer.controls.values():
            control.value = rng.choice(values_of(control))
        seen.add(look(explorer))
    assert len(seen) > 1
    assert look(other) == first
    assert look(other.set(**{name: explorer[name] for name in other.controls})) == look(explorer)
    explorer.reset()
    assert look(explorer) == first


def test_a_still_picture_and_a_description_go_with_the_widget(explorer):
    data, _ = explorer._repr_mimebundle_()
    assert {"application/vnd.jupyter.widget-view+json", "image/jpeg"} <= set(data)
    assert data["text/plain"] == explorer.image.tooltip
    assert len(data["text/plain"].split()) >= 8


def test_rounding_noise_from_the_browser_changes_nothing():
    explorer = EllipseExplorer()
    exact = look(explorer.set(**dict.fromkeys(explorer.controls, 0.0)))
    assert look(explorer.set(**dict.fromkeys(explorer.controls, -4e-16))) == exact


def test_a_further_explorer_keeps_no_canvas_of_its_own():
    def canvases():
        gc.collect()
        return sum(type(thing) is RendererAgg for thing in gc.get_objects())

    explorers = [EllipseExplorer()]
    before = canvases()
    explorers += [EllipseExplorer(), EllipseExplorer()]
    assert canvases() <= before
