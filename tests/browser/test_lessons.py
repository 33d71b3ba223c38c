"""What a learner does, in a real JupyterLab."""

import re
from functools import partial

import pytest
from playwright.sync_api import expect

from course_utils.locations import NOTEBOOKS
from course_utils.plots import WIDTH

LESSONS = sorted(path.name for path in NOTEBOOKS.glob("*.ipynb"))
BROKEN = "model not found|javascript error|Traceback|Loading widget"
PIXELS = """image => {
    const canvas = new OffscreenCanvas(image.naturalWidth, image.naturalHeight);
    const context = canvas.getContext("2d");
    context.drawImage(image, 0, 0);
    const {data} = context.getImageData(0, 0, canvas.width, canvas.height);
    return data.reduce((hash, byte) => (hash * 31 + byte) | 0, 0);
}"""
expect.set_options(timeout=30_000)


def run(lab, lesson):
    page = lab.open(lesson, density=2)
    lab.run_all()
    return page


def picture_after(explorer, action):
    """Act, wait for a new picture that is sharp on a double-density screen, and fingerprint it."""
    image = explorer.locator("img").first
    image.evaluate("i => { i.reloaded = false; i.onload = () => (i.reloaded = true) }")
    action()
    explorer.page.wait_for_function(
        "i => i.reloaded && i.complete && i.naturalWidth >= 2 * i.clientWidth",
        arg=image.element_handle(),
    )
    return image.evaluate(PIXELS)


def assert_nothing_broken(page):
    expect(page.locator(".jp-OutputArea").locator(f"text=/{BROKEN}/")).to_have_count(0)
    expect(page.locator("[data-mime-type='application/vnd.jupyter.stderr']")).to_have_count(0)
    expect(page.locator("mjx-merror")).to_have_count(0)


def type_into(page, text_in_cell, code):
    cell = page.locator(".jp-CodeCell", has=page.locator(".cm-content", has_text=text_in_cell))
    cell.locator(".cm-content").click()
    page.keyboard.press("ControlOrMeta+a")
    page.keyboard.insert_text(code)
    page.keyboard.press("ControlOrMeta+Enter")
    return cell.locator(".jp-OutputArea")


@pytest.mark.parametrize("lesson", LESSONS)
def test_a_lesson_runs_and_its_sliders_move_their_pictures(lab, lesson):
    page = run(lab, lesson)
    assert_nothing_broken(page)
    moved = 0
    for explorer in lab.explorers:
        sliders = explorer.locator(".noUi-handle")
        if not sliders.count() or "not written yet" in explorer.text_content():
            continue
        explorer.scroll_into_view_if_needed()
        reset, slider = explorer.get_by_role("button", name="Reset").click, sliders.first
        first = picture_after(explorer, reset)
        at_end = slider.get_attribute("aria-valuenow") == slider.get_attribute("aria-valuemax")
        key = "PageDown" if at_end else "PageUp"
        assert picture_after(explorer, lambda s=slider, k=key: s.press(k)) != first
        assert picture_after(explorer, reset) == first
        moved += 1
    assert moved


def test_a_drag_updates_before_release_and_ends_on_the_last_value(lab):
    page = run(lab, "06_regularization.ipynb")
    explorer = lab.explorers[0]
    handle = explorer.locator(".noUi-handle").first
    by_key = picture_after(explorer, lambda: handle.press("Home"))
    picture_after(explorer, explorer.get_by_role("button", name="Reset").click)
    handle.hover()
    box = handle.bounding_box()
    page.mouse.down()
    page.mouse.move(box["x"] + 150, box["y"], steps=20)
    expect(explorer).to_contain_text("has size 0.01")
    page.mouse.move(box["x"] - 200, box["y"], steps=20)
    page.mouse.up()
    expect(explorer).to_contain_text("above the top")
    expect(explorer.locator("img")).to_have_js_property("naturalWidth", 2 * WIDTH)
    assert explorer.locator("img").evaluate(PIXELS) == by_key


def test_a_click_adds_a_chip_and_the_keyboard_removes_it(lab):
    page = run(lab, "06_regularization.ipynb")
    explorer = lab.explorers[0]
    first, sheet = explorer.locator("img").evaluate(PIXELS), explorer.locator(".course-pointer")
    assert picture_after(explorer, lambda: sheet.click(position={"x": 12, "y": 12})) != first
    expect(explorer).to_contain_text("121 training chips")
    assert picture_after(explorer, lambda: page.keyboard.press("Enter")) == first


def test_a_drawn_digit_is_read(lab):
    page = run(lab, "07_one_vs_all.ipynb")
    explorer = page.locator(".course-explorer", has=page.locator(".course-pointer"))
    first, sheet = explorer.locator("img").evaluate(PIXELS), explorer.locator(".course-pointer")
    sheet.hover()
    box = sheet.bounding_box()

    def draw_a_zero():
        corners = [(5, 1), (3, 3), (3, 7), (5, 9), (7, 7), (7, 3), (5, 1)]
        for count, (x, y) in enumerate(corners):
            page.mouse.move(box["x"] + box["width"] * x / 10, box["y"] + box["height"] * y / 10)
            if not count:
                page.mouse.down()
        page.mouse.up()

    assert picture_after(explorer, draw_a_zero) != first
    expect(explorer).to_contain_text("Read as 0")

    explorer.get_by_role("button", name="Clear").click()
    sheet.focus()
    page.keyboard.down("Shift")
    for _ in range(25):  # straight down from where the zero ended
        page.keyboard.press("ArrowDown")
    page.keyboard.up("Shift")
    expect(explorer).to_contain_text("Read as 1")


def test_a_wrong_answer_is_diagnosed_and_the_mended_one_passes(lab):
    page = run(lab, "01_hypothesis.ipynb")
    answer = "def sigmoid(z): return 1 / (1 + np.exp({}z))\ncheck(sigmoid)"
    expect(type_into(page, "check(sigmoid)", answer.format(""))).to_contain_text("sign")
    expect(type_into(page, "check(sigmoid)", answer.format("-"))).to_contain_text("passed")


def test_unrun_and_reopened_lessons_show_still_pictures(lab):
    name = "06_regularization.ipynb"
    stills = ".jp-RenderedImage img[src^='data:image/jpeg']"
    expect(lab.open(name).locator(stills)).to_have_count(2)
    lab.run_all()
    lab.command("docmanager:save")
    assert (lab.folder / name).read_bytes() != (NOTEBOOKS / name).read_bytes()
    page = lab.open(name)
    expect(page.locator(stills)).to_have_count(2)
    expect(page.locator(".jp-OutputArea", has_text="Question 1")).to_have_count(1)
    assert_nothing_broken(page)


def test_the_server_loads_both_extensions(lab):
    log = (lab.folder.parent / "server.log").read_text(encoding="utf-8")
    for name in "stills", "no_delay":
        assert f"course_utils.{name} | extension was successfully loaded" in log


SLOW_SLIDER = """
import time
import ipywidgets as widgets
slider, label = widgets.IntSlider(), widgets.Label()
def answer(change):
    time.sleep(1 if change.new == 6 else 0)
    label.value = f"Answer {change.new}"
slider.observe(answer, "value")
widgets.VBox([slider, label])
"""
RECORD_STATUS = """() => {
    window.statuses = [];
    const {sessionContext} = jupyterapp.shell.currentWidget;
    sessionContext.statusChanged.connect((_, status) => statuses.push(status));
}"""


def test_the_kernel_is_shown_busy_for_a_cell_and_a_slow_move_but_not_for_quick_moves(lab):
    lab.write_notebook("slow.ipynb", SLOW_SLIDER)
    page = lab.open("slow.ipynb")

    def statuses_during(*actions):
        page.wait_for_timeout(500)
        page.evaluate("statuses = []")
        for action in actions:
            action()
        page.wait_for_timeout(500)  # long enough for a held message to turn up
        return page.evaluate("statuses")

    def move(stop):
        page.locator(".noUi-handle").press("ArrowRight")
        expect(page.locator(".jp-OutputArea")).to_contain_text(f"Answer {stop}")

    page.evaluate(RECORD_STATUS)
    assert statuses_during(lab.run_all)[:2] == ["busy", "idle"]
    quick = statuses_during(*(partial(move, stop) for stop in range(1, 6)))
    assert quick.count("busy") < 5  # test_no_delay.py has the exact rule, free of the clock
    assert quick[-1:] != ["busy"]
    assert statuses_during(partial(move, 6)) == ["busy", "idle"]


def test_play_runs_the_descent_from_its_start_to_its_end(lab):
    run(lab, "04_gradient_descent.ipynb")
    explorer = lab.explorers[0]
    explorer.locator(".widget-play button").first.click()
    expect(explorer).to_contain_text(re.compile(r"Step \d\d?:"))
    expect(explorer).to_contain_text("Step 100:")
