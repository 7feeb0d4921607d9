"""Turns a recipe into a sound file: cuts the bass, fades the ends and evens the loudness."""

import wave as wav
from pathlib import Path

import numpy as np

from tools.sounds.measuring import loudness
from tools.sounds.recipes import RECIPES
from tools.sounds.synthesis import RATE, Wave, curve, filtered

FOLDER = Path(__file__).parents[2] / "static/table/sounds"
LOUDNESS = -19.0
# The wind plays all night on every phone at once, and must not drown a trace on one.
WIND_LOUDNESS = -41.0
FULL_SCALE = 32767


def mastered(name: str) -> Wave:
    wave = filtered(RECIPES[name](), lambda hertz: 1 / (1 + (250 / hertz) ** 6) / (1 + (hertz / 8000) ** 24))
    if name == "wind":
        return wave * float(10 ** ((WIND_LOUDNESS - loudness(wave)) / 20))
    time = np.arange(len(wave), dtype=np.float64) / RATE
    wave *= curve(time, (0, 0), (0.015, 1), (time[-1] - 0.15, 1), (time[-1], 0))
    return wave * float(10 ** ((LOUDNESS - loudness(wave)) / 20))


def write(name: str) -> None:
    with wav.open(str(FOLDER / f"{name}.wav"), "wb") as file:
        file.setparams((1, 2, RATE, 0, "NONE", ""))
        file.writeframes(np.round(mastered(name) * FULL_SCALE).astype("<i2").tobytes())


def read(name: str) -> Wave:
    with wav.open(str(FOLDER / f"{name}.wav")) as file:
        return np.frombuffer(file.readframes(file.getnframes()), "<i2").astype(np.float64) / FULL_SCALE
