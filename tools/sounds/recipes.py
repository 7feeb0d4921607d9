"""Synthesises each sound, with its own pitch and rhythm, above the bass that a phone cannot play."""

import numpy as np

from tools.sounds.synthesis import RATE, Wave, bell, clock, convolved, curve, echoing, hiss, mixed, struck, turns, voice


def wolf() -> Wave:
    """Make one long howl that climbs, breaks upward, and sinks. No other sound holds a note."""
    time = clock(3.0)
    pitch = curve(time, (0, 380), (0.35, 560), (0.5, 580), (0.6, 740), (1.5, 770), (1.95, 690), (2.5, 440))
    pitch *= 1 + 0.007 * np.sin(2 * np.pi * 5.2 * time) + 0.003 * hiss(time, 14, 0.8, seed=1)
    mouth = curve(time, (0, 1300), (0.7, 1150), (1.6, 900), (2.5, 700))
    howl = voice(pitch, lambda number, hertz: (0.25 + bell(hertz, mouth, 0.55)) / number**1.25, overtones=7)
    swell = curve(time, (0, 0), (0.25, 0.6), (0.52, 0.7), (0.75, 1), (1.6, 0.95), (2.1, 0.6), (2.55, 0))
    return echoing((howl + 0.02 * hiss(time, 1500, 0.6, seed=2)) * swell, wet=0.2, decay=0.16)


def owl() -> Wave:
    """Make an owl's call: short pure notes with silence between them."""

    def hoot(seconds: float, top: float) -> Wave:
        time = clock(seconds)
        pitch = curve(time, (0, top * 0.9), (seconds * 0.3, top), (seconds, top * 0.9))
        note = np.sin(turns(pitch)) + 0.05 * hiss(time, top, 0.2, seed=3)
        return note * curve(time, (0, 0), (0.04, 1), (seconds * 0.6, 0.85), (seconds, 0))

    calls = (0.02, hoot(0.34, 960)), (0.75, hoot(0.11, 900)), (0.94, hoot(0.11, 910)), (1.14, hoot(0.42, 940))
    return echoing(mixed(1.8, *calls), wet=0.12, decay=0.07)


def steps() -> Wave:
    """Make four paces on boards: a heel, then a toe."""

    def knock(wood: float, seed: int) -> Wave:
        time = clock(0.25)
        board = hiss(time, wood, 0.35, seed) * struck(time, 0.035)
        return board + 0.3 * hiss(time, 2000, 0.6, seed + 1) * struck(time, 0.025)

    heels = [(0.03 + 0.48 * pace, knock(620 + 90 * (pace % 2), seed=10 + 2 * pace)) for pace in range(4)]
    toes = [(0.12 + 0.48 * pace, 0.55 * knock(900, seed=20 + 2 * pace)) for pace in range(4)]
    return echoing(np.tanh(mixed(2.0, *heels, *toes)), wet=0.2, decay=0.05)


def door() -> Wave:
    """Make the creak of a hinge that sticks and slips, faster and then slower, and rings the wood each time."""
    time = clock(1.7)
    slips = curve(time, (0, 16), (0.45, 45), (0.8, 150), (1.1, 95), (1.6, 18)) * (1 + 0.08 * hiss(time, 9, 1, seed=30))
    jerks = np.diff(np.floor(turns(slips) / (2 * np.pi)), prepend=0)
    ring = clock(0.06)
    modes = (830, 0.5), (1370, 1), (1810, 0.9), (2560, 0.55), (3350, 0.25)
    wood = np.sum([level * np.sin(2 * np.pi * hertz * ring) for hertz, level in modes], axis=0)
    push = curve(time, (0, 0), (0.1, 1), (1.4, 1), (1.62, 0)) / slips**0.3
    return echoing(convolved(jerks * push, wood * struck(ring, 0.007, attack=0.001)), wet=0.15, decay=0.04)


def rustle() -> Wave:
    """Make two rustles of dry leaves."""
    time = clock(1.5)
    leaves = hiss(time, 4200, 0.55, seed=40) * (0.35 + np.abs(hiss(time, 45, 0.9, seed=41)))
    return leaves * curve(time, (0, 0), (0.2, 1), (0.55, 0.12), (0.85, 0.9), (1.05, 0.6), (1.45, 0))


def clink() -> Wave:
    """Make two clinks of metal on metal."""
    time = clock(0.9)
    modes = (2640, 1, 0.2), (3970, 0.6, 0.14), (5590, 0.35, 0.09), (2655, 0.4, 0.2)
    metal = [level * np.sin(2 * np.pi * hertz * time) * struck(time, decay) for hertz, level, decay in modes]
    touch = np.sum(metal, axis=0)
    return mixed(1.2, (0.02, 0.8 * touch), (0.24, touch))


def bubble() -> Wave:
    """Make the sound of boiling. A bubble's note rises as it nears the surface."""
    time = clock(0.13)
    lot = np.random.RandomState(50)

    def blip() -> Wave:
        pitch = lot.uniform(600, 1350) * (1 + 9 * time)
        return np.sin(turns(pitch)) * struck(time, 0.028) * lot.uniform(0.6, 1)

    return mixed(1.6, *[(0.03 + 0.085 * count + lot.uniform(0, 0.06), blip()) for count in range(16)])


def yawn() -> Wave:
    """Make a yawn: a breath in, then "aaah-ohh-m" in a voice far lower than the wolf's."""
    time = clock(2.3)
    pitch = curve(time, (0.5, 215), (0.85, 290), (1.4, 205), (2.2, 125)) * (1 + 0.006 * hiss(time, 25, 1, seed=60))
    jaw = curve(time, (0.5, 720), (0.9, 920), (1.5, 780), (2.1, 460))
    tongue = curve(time, (0.5, 1500), (0.9, 1380), (1.5, 1180), (2.1, 850))

    def throat(number: int, hertz: Wave) -> Wave:
        return (bell(hertz, jaw, 0.25) + 0.8 * bell(hertz, tongue, 0.18) + 0.25 * bell(hertz, 2750, 0.14)) / number**0.5

    sigh = voice(pitch, throat, overtones=24) * curve(time, (0.5, 0), (0.8, 1), (1.5, 0.8), (2.25, 0))
    air = hiss(time, 1250, 0.5, seed=61) + 0.4 * hiss(time, 2750, 0.2, seed=62)
    return sigh + air * curve(time, (0, 0), (0.3, 0.11), (0.52, 0.02), (0.9, 0.05), (1.8, 0.04), (2.25, 0))


def wind() -> Wave:
    """Make wind and crickets. Every part repeats a whole number of times, so it loops."""
    time = clock(6.0)
    turn = 2 * np.pi * time * RATE / len(time)
    gusts = hiss(time, 650, 0.4, seed=70) * (0.7 + 0.3 * np.sin(turn))
    gusts += hiss(time, 1100, 0.3, seed=71) * (0.25 + 0.2 * np.sin(2 * turn + 1))

    def cricket(hertz: int, chirps: int, shift: float) -> Wave:
        chirping = np.maximum(np.sin(chirps * turn + shift) - 0.5, 0) * 2
        return np.sin(2 * np.pi * hertz * time) * np.sin(np.pi * 30 * time) ** 2 * chirping

    return gusts + 0.9 * cricket(4400, chirps=11, shift=4) + 0.5 * cricket(4850, chirps=8, shift=5)


RECIPES = {recipe.__name__: recipe for recipe in (wolf, owl, clink, bubble, steps, door, rustle, yawn, wind)}
