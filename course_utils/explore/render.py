"""Paint an explorer's moving artists over a cached picture of everything that holds still."""

import io
import threading
from collections.abc import Hashable, Sequence
from functools import lru_cache

import numpy as np
from matplotlib.artist import Artist
from matplotlib.backends.backend_agg import FigureCanvasAgg, RendererAgg
from matplotlib.figure import Figure
from PIL import Image

from ..plots import DPI

QUICK, SHARP = 1, 2  # image pixels for each pixel of the page
# Subsampling halves the bytes, but dulls thin coloured lines.
QUALITY = {QUICK: {"quality": 80, "subsampling": 2}, SHARP: {"quality": 88, "subsampling": 0}}

# JupyterLab may run widget events and cells in different threads.
drawing = threading.RLock()


def render(figure: Figure, artists: Sequence[Artist], backdrop: Hashable, density: int) -> bytes:
    """A JPEG, which is several times quicker to encode than a PNG."""
    with drawing:
        pixels = _backdrops(figure, backdrop)[density]
        renderer = _renderer(figure, density)
        np.asarray(renderer.buffer_rgba())[:] = pixels
        for artist in sorted(artists, key=Artist.get_zorder):
            artist.draw(renderer)
        jpeg = io.BytesIO()
        _image(renderer).save(jpeg, "JPEG", **QUALITY[density])
        figure.dpi = DPI * QUICK  # a change resets every transform, so make it before the next move
    return jpeg.getvalue()


# One cache for all explorers, so that rerunning a cell does not pile up megabytes.
@lru_cache(maxsize=10)
def _backdrops(figure: Figure, backdrop: Hashable) -> dict[int, np.ndarray]:
    # Hidden, since matplotlib would draw animated images and make room for animated lines.
    parts = [part for ax in figure.axes for part in ax.get_children()]
    moving = [part for part in parts if part.get_animated() and part.get_visible()]
    for part in moving:
        part.set_visible(False)
    renderer = _renderer(figure, SHARP)
    figure.draw(renderer)
    for part in moving:
        part.set_visible(True)
    figure.set_layout_engine("none")  # from here on the axes hold still
    FigureCanvasAgg(figure)  # a fresh one, as the old one keeps megabytes that only the layout used
    sharp = _image(renderer)
    return {SHARP: np.array(sharp), QUICK: np.array(sharp.reduce(SHARP).convert("RGBA"))}


def _renderer(figure: Figure, density: int) -> RendererAgg:
    figure.dpi = DPI * density
    width, height = (density * round(inches * DPI) for inches in figure.get_size_inches())
    return _canvas(width, height, figure.dpi)


_canvas = lru_cache(maxsize=2)(RendererAgg)  # one for each density; fresh memory is slow to touch


def _image(renderer: RendererAgg) -> Image.Image:
    pixels = np.asarray(renderer.buffer_rgba())
    return Image.frombuffer("RGBX", pixels.shape[1::-1], pixels, "raw", "RGBX", 0, 1)
