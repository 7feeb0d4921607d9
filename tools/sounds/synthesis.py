"""Makes, filters and mixes the waves from which every sound is built."""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

RATE = 22050
Wave = NDArray[np.float64]


def clock(seconds: float) -> Wave:
    return np.arange(round(seconds * RATE), dtype=np.float64) / RATE


def curve(time: Wave, *points: tuple[float, float]) -> Wave:
    """Passes through (second, value) points, easing in and out of each."""
    seconds, values = zip(*points, strict=True)
    place = np.interp(time, seconds, np.arange(len(points)))
    eased = np.floor(place) + (1 - np.cos(np.pi * (place % 1))) / 2
    return np.interp(eased, np.arange(len(points)), values)


def noise(time: Wave, seed: int) -> Wave:
    # RandomState's stream is frozen, so a newer NumPy makes the same files.
    return np.random.RandomState(seed).standard_normal(len(time))


def filtered(wave: Wave, gain_at: Callable[[Wave], Wave]) -> Wave:
    """Filters in the frequency domain. That wraps round, so filtered noise loops without a seam."""
    hertz = np.fft.rfftfreq(len(wave), 1 / RATE).astype(np.float64)
    return np.fft.irfft(np.fft.rfft(wave) * gain_at(np.maximum(hertz, 1)), len(wave))


def bell(hertz: Wave, centre: float | Wave, octaves: float) -> Wave:
    return np.exp(-0.5 * (np.log2(hertz / centre) / octaves) ** 2)


def hiss(time: Wave, centre: float, octaves: float, seed: int) -> Wave:
    """Noise in one band, at unit strength. A band far below hearing gives a slow random drift."""
    wave = filtered(noise(time, seed), lambda hertz: bell(hertz, centre, octaves))
    return wave / float(np.std(wave))


def turns(pitch: Wave) -> Wave:
    return 2 * np.pi * np.cumsum(pitch) / RATE


def voice(pitch: Wave, strength: Callable[[int, Wave], Wave | float], overtones: int) -> Wave:
    """A pitch with its overtones, each as loud as `strength(number, its frequency)`."""
    phase = turns(pitch)
    wave = np.zeros_like(pitch)
    for number in range(1, overtones + 1):
        wave += np.sin(number * phase) * strength(number, number * pitch) * (number * pitch < RATE * 0.45)
    return wave


def struck(time: Wave, decay: float, attack: float = 0.004) -> Wave:
    """The envelope of something hit: a rise just slow enough not to click, then a fall to nothing."""
    return curve(time, (0, 0), (attack, 1), (time[-1] * 0.8, 1), (time[-1], 0)) * np.exp(-time / decay)


def mixed(seconds: float, *parts: tuple[float, Wave]) -> Wave:
    wave = np.zeros_like(clock(seconds))
    for second, part in parts:
        start = round(second * RATE)
        wave[start : start + len(part)] += part[: len(wave) - start]
    return wave


def convolved(wave: Wave, response: Wave) -> Wave:
    length = len(wave) + len(response)
    return np.fft.irfft(np.fft.rfft(wave, length) * np.fft.rfft(response, length), length)[: len(wave)]


def echoing(wave: Wave, wet: float, decay: float) -> Wave:
    time = clock(decay * 6)
    valley = hiss(time, 1000, 1.5, seed=99) * struck(time, decay, attack=0.03)
    return wave + wet * convolved(wave, valley / float(np.linalg.norm(valley)))
