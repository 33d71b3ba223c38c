"""The explorers' controls, in one look. Two sliders fit side by side."""

import math
from collections.abc import Callable, Sequence
from typing import Any

import ipywidgets as widgets


def _look() -> dict[str, Any]:
    return {"layout": {"width": "395px"}, "style": {"description_width": "110px"}}


def slider(label: str, low: float, high: float, step: float, value: float) -> widgets.ValueWidget:
    """Even steps. It gives ints if `step` is an int."""
    numbers = {"min": low, "max": high, "step": step, "value": value}
    if isinstance(step, int):
        return widgets.IntSlider(description=label, **numbers, **_look())
    decimals = len(f"{step:g}".partition(".")[2])
    return widgets.FloatSlider(
        description=label, readout_format=f".{decimals}f", **numbers, **_look()
    )


def stops(label: str, values: Sequence[float], value: float) -> widgets.SelectionSlider:
    """A slider that stops at each of `values`."""
    options = [(f"{stop:g}", stop) for stop in values]
    return widgets.SelectionSlider(description=label, options=options, value=value, **_look())


def log_scale(low: float, high: float, digits: Sequence[float] = (1, 2, 3, 5)) -> list[float]:
    """Round numbers, about evenly spaced on a log scale: 0.1, 0.2, 0.3, 0.5, 1, 2, …"""
    powers = range(math.floor(math.log10(low)), math.ceil(math.log10(high)) + 1)
    values = [float(f"{digit}e{power}") for power in powers for digit in digits]
    return [value for value in values if low <= value <= high]


def choice(label: str, options: Sequence[str], value: str | None = None) -> widgets.ToggleButtons:
    """A row of buttons, of which one is down; the first, unless `value` names another."""
    return widgets.ToggleButtons(
        description=label,
        options=options,
        value=value or options[0],
        layout={"min_width": "395px"},
        style={"description_width": "110px", "button_width": "auto"},
    )


def switch(label: str, value: bool = False) -> widgets.Checkbox:
    return widgets.Checkbox(
        description=label, value=value, indent=False, layout={"width": "auto", "margin": "2px 12px"}
    )


def button(label: str, action: Callable[[], None]) -> widgets.Button:
    widget = widgets.Button(description=label, layout={"width": "auto"})
    widget.on_click(lambda _: action())
    return widget


def play(steps: widgets.IntSlider, interval: int = 60) -> widgets.Play:
    """Play and stop buttons that move a slider every `interval` milliseconds."""
    player = widgets.Play(
        min=steps.min, max=steps.max, step=steps.step, value=steps.value, interval=interval
    )
    player.show_repeat = False
    # Linked in the browser, where a slow picture makes it skip steps instead of queueing them.
    widgets.jslink((steps, "value"), (player, "value"))
    return player


def values_of(control: widgets.ValueWidget) -> list[Any]:
    """Every value that a control can take."""
    if isinstance(control, widgets.Checkbox):
        return [False, True]
    if hasattr(control, "options"):
        return [option[1] if isinstance(option, tuple) else option for option in control.options]
    count = round((control.max - control.min) / control.step) + 1
    return [round(control.min + control.step * k, 10) for k in range(count)]
