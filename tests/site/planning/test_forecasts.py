from dataclasses import replace
from datetime import timedelta

import pytest

from game_core import CustomRole, Setup, simulate
from werewolf.planning import forecasts
from werewolf.planning.models import Forecast

pytestmark = pytest.mark.django_db
SETUP = Setup("mafia", 5, ("mafioso", *["citizen"] * 4), {"start": "day", "parity": True})


@pytest.fixture(autouse=True)
def few_games(monkeypatch):
    monkeypatch.setattr(forecasts, "BATCH", 20)
    monkeypatch.setattr(forecasts, "ENOUGH_GAMES", 40)


def test_batches_add_up_until_there_are_enough():
    assert forecasts.odds_for(SETUP).games == 0
    for _ in range(3):
        forecasts.simulate_some()
    odds = forecasts.odds_for(SETUP)
    assert odds.games == sum(odds.wins.values()) == 40
    assert odds.wins["mafia"] == sum(simulate(SETUP, games=20, seed=seed).wins["mafia"] for seed in (0, 20))


def test_a_setup_that_nobody_looks_at_any_more_is_left(time_machine):
    forecasts.odds_for(SETUP)
    time_machine.shift(timedelta(minutes=2))
    forecasts.simulate_some()
    assert Forecast.objects.get().games == 0
    forecasts.odds_for(replace(SETUP, options={}))
    forecasts.simulate_some()
    assert Forecast.objects.get().games == 20


def test_a_leaders_own_role_is_played_as_a_plain_one():
    forecasts.odds_for(SETUP)
    deck = ("custom_1", *["citizen"] * 4)
    forecasts.odds_for(Setup("mafia", 5, deck, SETUP.options, (CustomRole("custom_1", "mafia"),)))
    assert Forecast.objects.count() == 1


def test_the_form_shows_each_sides_chance_with_its_margin(leader):
    assert "Bots are trying" in leader.preview("mafia", seat_count=5)
    Forecast.objects.filter(setup__seats=5).update(games=1000, wins={"citizens": 400, "mafia": 600})
    preview = leader.preview("mafia", seat_count=5)
    assert "The citizens 40% ± 4 The mafia 60% ± 4" in preview
    assert "rough guide" in preview
    assert "Bots are trying" not in preview
