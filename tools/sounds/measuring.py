"""Measures a sound as a phone plays it. The phone is a model: a steep cut below 500 Hz."""

import numpy as np

from tools.sounds.synthesis import RATE, Wave, filtered

WINDOW = 512


def on_a_phone(wave: Wave) -> Wave:
    return filtered(wave, lambda hertz: 1 / np.sqrt(1 + (500 / hertz) ** 8))


def loudness(wave: Wave) -> float:
    """Decibels below full scale of the loudest 400 ms, with the ear's 4 dB lift above 1.5 kHz."""
    heard = filtered(on_a_phone(wave), lambda hertz: 1 + 0.585 / (1 + (1500 / hertz) ** 4))
    energy = np.cumsum(heard**2)
    span = round(0.4 * RATE)
    return float(10 * np.log10(np.max(energy[span:] - energy[:-span]) / span))


def share_on_a_phone(wave: Wave) -> float:
    return float(np.sum(on_a_phone(wave) ** 2) / np.sum(wave**2))


def spectrogram(wave: Wave) -> Wave:
    """Power by frame and frequency."""
    frames = np.lib.stride_tricks.sliding_window_view(np.pad(wave, WINDOW), WINDOW)[:: WINDOW // 4]
    return np.abs(np.fft.rfft(frames * np.hanning(WINDOW))) ** 2


def worst_click(wave: Wave) -> float:
    """The loudest moment above 10.5 kHz, in decibels below the loudest of all. A click is a splash at every pitch."""
    power = spectrogram(wave)
    splash = power[:, np.fft.rfftfreq(WINDOW, 1 / RATE) > 10500].sum(axis=1)
    return float(10 * np.log10(splash.max() / power.sum(axis=1).max()))


def likeness(one: Wave, other: Wave) -> float:
    """From 0 to 1: how well two sounds' thirds of an octave match over time, at the shift that fits best."""
    hertz = np.fft.rfftfreq(WINDOW, 1 / RATE)
    edges = np.searchsorted(hertz, 400 * 2 ** (np.arange(14) / 3))
    first, second = (np.sqrt(np.add.reduceat(spectrogram(on_a_phone(w)), edges, axis=1)) for w in (one, other))
    fit = np.sum([np.correlate(a, b, "full") for a, b in zip(first.T, second.T, strict=True)], axis=0)
    return float(fit.max() / np.linalg.norm(first) / np.linalg.norm(second))


def longest_note(wave: Wave) -> float:
    """For how many seconds on end the sound is loud and most of it lies at one pitch."""
    power = spectrogram(on_a_phone(wave))
    total = power.sum(axis=1)
    at_one_pitch = np.lib.stride_tricks.sliding_window_view(power, 4, axis=1).sum(axis=2).max(axis=1)
    held = (at_one_pitch > 0.5 * total) & (total > total.max() / 10)
    breaks = np.flatnonzero(np.concatenate([[True], ~held, [True]]))
    return float((np.diff(breaks).max() - 1) * (WINDOW // 4) / RATE)
