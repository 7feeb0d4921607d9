from itertools import combinations

import numpy as np
import pytest

from tools.sounds import measuring
from tools.sounds.mastering import mastered, read
from tools.sounds.recipes import RECIPES

CUES = [name for name in RECIPES if name != "wind"]


@pytest.mark.parametrize("name", RECIPES)
def test_the_file_is_what_its_recipe_makes(name):
    assert np.allclose(read(name), mastered(name), atol=1e-3)


@pytest.mark.parametrize("name", RECIPES)
def test_a_sound_needs_no_bass_and_neither_clips_nor_clicks(name):
    wave = read(name)
    assert measuring.share_on_a_phone(wave) > 0.85
    assert np.abs(wave).max() < 0.8
    played = np.tile(wave, 2)[len(wave) // 2 :] if name == "wind" else wave
    if name == "wind":  # The page fades it in and out; only its seam can click.
        played = played * np.hanning(len(played))
    assert measuring.worst_click(played) < -60


def test_the_click_meter_hears_a_sound_that_is_cut_off():
    assert measuring.worst_click(read("wolf")[:20000]) > -60


def test_all_are_equally_loud_and_the_wind_stays_under_them():
    levels = [measuring.loudness(read(name)) for name in CUES]
    assert max(levels) - min(levels) < 0.5
    assert measuring.loudness(read("wind")) < min(levels) - 20


def test_no_two_are_alike():
    assert max(measuring.likeness(read(one), read(other)) for one, other in combinations(CUES, 2)) < 0.65


def test_only_the_wolf_holds_a_note():
    others = max(measuring.longest_note(read(name)) for name in CUES if name != "wolf")
    assert measuring.longest_note(read("wolf")) > 1 > 2 * others
