"""Pictures of a run, which the browser has drawn, put together as a GIF."""

import io
from collections.abc import Sequence
from typing import IO, TYPE_CHECKING

import numpy as np

from ....engine.messages import InputError

if TYPE_CHECKING:
    from PIL.Image import Image

MAX_PICTURES = 80
MAX_SIDE = 1200
FRAME_MILLISECONDS = 80
LAST_FRAME_MILLISECONDS = 2500


def animated_gif(files: Sequence[IO[bytes]]) -> bytes:
    """From PNG files of one size. All share one palette, so that no colour flickers."""
    from PIL import Image

    if not 0 < len(files) <= MAX_PICTURES:
        raise _unusable()
    samples = [_opened(files[place]) for place in (0, len(files) // 2, -1)]
    width, height = size = samples[0].size
    sheet = Image.new("RGB", (width, height * len(samples)))
    for place, sample in enumerate(samples):
        sheet.paste(sample, (0, place * height))
    # Unlike the default method, this one does not spend the palette on the background.
    palette = sheet.quantize(method=Image.Quantize.MAXCOVERAGE)
    first, *others = [
        _opened(file, size).quantize(palette=palette, dither=Image.Dither.NONE) for file in files
    ]
    # Colours are matched only to within a few levels, which would tint the paper.
    colours = np.array(palette.getpalette(), np.uint8).reshape(-1, 3)
    colours[np.asarray(first)[0, 0]] = np.asarray(sheet)[0, 0]
    for picture in (first, *others):
        picture.putpalette(colours.tobytes())
    durations = [FRAME_MILLISECONDS] * len(others) + [LAST_FRAME_MILLISECONDS]
    gif = io.BytesIO()
    first.save(gif, "GIF", save_all=True, append_images=others, duration=durations, loop=0)
    return gif.getvalue()


def _opened(file: IO[bytes], size: tuple[int, int] | None = None) -> "Image":
    from PIL import Image

    try:
        picture = Image.open(file, formats=["PNG"])
        if max(picture.size) <= MAX_SIDE and size in (None, picture.size):
            return picture.convert("RGB")
    except (OSError, ValueError, SyntaxError, Image.DecompressionBombError):
        pass
    raise _unusable()


def _unusable() -> InputError:
    return InputError(
        "A GIF is made of up to {most} PNG pictures of one size, at most {side} pixels a side.",
        most=MAX_PICTURES,
        side=MAX_SIDE,
    )
