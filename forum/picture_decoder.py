"""Reads a picture from standard input and writes a small, upright WebP. `forum.pictures` runs it as a program."""

import argparse
import faulthandler
import math
import os
import sys
import warnings
from collections.abc import Callable
from enum import IntEnum
from typing import IO

from PIL import ExifTags, Image, ImageOps

MAX_PIXELS = 50_500_000  # A phone's "50 megapixels" are up to 8192 by 6144.
MAX_SIDE = 65_535
MAX_WEBP_PIXELS = 17_000_000  # Its decoder holds four copies of the picture.
LONGEST_SIDE = 1600
BAND_PIXELS = 500_000
FORMATS = ["JPEG", "PNG", "GIF", "WEBP"]
TURNS = {
    2: Image.Transpose.FLIP_LEFT_RIGHT,
    3: Image.Transpose.ROTATE_180,
    4: Image.Transpose.FLIP_TOP_BOTTOM,
    5: Image.Transpose.TRANSPOSE,
    6: Image.Transpose.ROTATE_270,
    7: Image.Transpose.TRANSVERSE,
    8: Image.Transpose.ROTATE_90,
}


class Outcome(IntEnum):
    """The program's exit status."""

    DONE = 0
    UNREADABLE = 10
    TOO_LARGE = 11
    TOO_HEAVY = 12


def main() -> Outcome:
    parser = argparse.ArgumentParser()
    parser.add_argument("--memory", type=int, required=True)
    parser.add_argument("--seconds", type=float, required=True)
    parser.add_argument("--square", type=int, default=0)
    parser.add_argument("--heic", action="store_true")
    options = parser.parse_args()
    _limit_self(options.memory, options.seconds)
    warnings.simplefilter("ignore")
    try:
        picture = _read_heic(sys.stdin.buffer) if options.heic else _read(sys.stdin.buffer)
        if options.square:
            picture = ImageOps.fit(picture, (options.square, options.square))
        picture.save(sys.stdout.buffer, "WEBP", quality=82)
    except Image.DecompressionBombError:
        return Outcome.TOO_LARGE
    except MemoryError:
        return Outcome.TOO_HEAVY
    except Exception:  # A damaged file can make a decoder raise nearly anything.
        return Outcome.UNREADABLE
    return Outcome.DONE


def _limit_self(memory: int, seconds: float) -> None:
    """Adds the caps that hold even if the web process, which watches this one, is slow or gone."""
    faulthandler.dump_traceback_later(seconds, exit=True)
    if sys.platform != "win32":
        os.nice(10)
    if sys.platform == "linux":
        import resource

        # With room for what is reserved and never used, such as the stacks of threads.
        resource.setrlimit(resource.RLIMIT_DATA, (memory * 3 // 2, memory * 3 // 2))


def _read(file: IO[bytes]) -> Image.Image:
    with Image.open(file, formats=FORMATS) as original:
        _check_size(*original.size)
        if original.format == "WEBP" and original.width * original.height > MAX_WEBP_PIXELS:
            raise MemoryError
        scale = LONGEST_SIDE / max(original.size)
        original.draft(None, (math.ceil(original.width * scale), math.ceil(original.height * scale)))
        small = _shrunk(original.size, lambda top, bottom: original.crop((0, top, original.width, bottom)))
        turn = _turn_upright(original)
    return small if turn is None else small.transpose(turn)


def _read_heic(file: IO[bytes]) -> Image.Image:
    """Reads from the decoder's own rows, which are upright already: a copy of 48 megapixels would pass the cap."""
    from pillow_heif import open_heif

    heic = open_heif(file)
    _check_size(*heic.size)
    rows, stride = memoryview(heic.data), heic.stride

    def band(top: int, bottom: int) -> Image.Image:
        pixels = bytes(rows[top * stride : bottom * stride])
        return Image.frombytes(heic.mode, (heic.size[0], bottom - top), pixels, "raw", heic.mode, stride)

    return _shrunk(heic.size, band)


def _check_size(width: int, height: int) -> None:
    if width * height > MAX_PIXELS:
        raise Image.DecompressionBombError
    if max(width, height) > MAX_SIDE:
        raise MemoryError


def _shrunk(size: tuple[int, int], band: Callable[[int, int], Image.Image]) -> Image.Image:
    """Converts and reduces a band of rows at a time, so that the whole picture is never copied."""
    width, height = size
    factor = max(1, max(size) // LONGEST_SIDE)
    rows = factor * max(1, BAND_PIXELS // (width * factor))
    small = Image.new(_in_colour(band(0, 1)).mode, (math.ceil(width / factor), math.ceil(height / factor)))
    for top in range(0, height, rows):
        small.paste(_in_colour(band(top, min(top + rows, height))).reduce(factor), (0, top // factor))
    small.thumbnail((LONGEST_SIDE, LONGEST_SIDE))
    return small


def _in_colour(picture: Image.Image) -> Image.Image:
    if picture.mode.startswith("I"):
        # Converting 16-bit grey would turn every value above 255 white.
        return picture.point(lambda value: value / 257).convert("L").convert("RGB")
    return picture.convert("RGBA" if picture.has_transparency_data else "RGB")


def _turn_upright(picture: Image.Image) -> Image.Transpose | None:
    try:
        return TURNS.get(picture.getexif().get(ExifTags.Base.Orientation, 1))
    except Exception:  # The pixels are good, whatever is wrong with the notes about them.
        return None


if __name__ == "__main__":
    sys.exit(main())
