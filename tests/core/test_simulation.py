from fractions import Fraction
from functools import cache
from math import sqrt

import pytest

from game_core import RULESETS, Choice, Lots, Odds, Setup, bot_choices, simulate
from game_core.lots import seed_from
from game_core.setup import deck_of
from tests.core.playing import mafia, one_night, weerwolven


@cache
def citizens_chance(mafiosi, citizens, night=True):
    """The exact odds when the mafia kills a citizen each night and a player drawn evenly hangs each day."""
    if mafiosi == 0 or mafiosi > citizens:
        return Fraction(mafiosi == 0)
    if night:
        return citizens_chance(mafiosi, citizens - 1, night=False)
    hit = Fraction(mafiosi, mafiosi + citizens)
    return hit * citizens_chance(mafiosi - 1, citizens) + (1 - hit) * citizens_chance(mafiosi, citizens - 1)


@pytest.mark.parametrize(("mafiosi", "players", "published"), [(2, 12, 0.352), (2, 16, 0.430), (3, 22, 0.332)])
def test_the_exact_odds_are_the_published_ones(mafiosi, players, published):
    assert round(float(citizens_chance(mafiosi, players - mafiosi)), 3) == published


@pytest.mark.parametrize(("mafiosi", "players", "games"), [(1, 6, 1500), (2, 12, 1000)])
def test_herd_bots_meet_the_exact_odds(mafiosi, players, games):
    exact = float(citizens_chance(mafiosi, players - mafiosi))
    setup = Setup("mafia", players, deck_of(mafioso=mafiosi, citizen=players - mafiosi))
    odds = simulate(setup, games=games, seed=1, bots="herd")
    assert odds.share("citizens") == pytest.approx(exact, abs=3 * sqrt(exact * (1 - exact) / games))


def test_the_result_depends_on_the_seed_and_not_on_the_number_of_workers():
    setup = Setup("one-night", 5, RULESETS["one-night"].suggest(5))
    alone = simulate(setup, games=250, seed=3)
    assert simulate(setup, games=250, seed=3, workers=3) == alone
    assert simulate(setup, games=250, seed=4) != alone


@pytest.mark.parametrize("bots", ["herd", "simple"])
@pytest.mark.parametrize("rules", RULESETS.values(), ids=RULESETS)
def test_bots_play_every_size_to_its_end_with_legal_moves_only(rules, bots):
    for seats in (rules.min_seats, rules.default_seats, rules.max_seats):
        assert sum(simulate(Setup(rules.id, seats, rules.suggest(seats)), games=3, bots=bots).wins.values()) == 3


def test_simple_bots_play_all_eleven_roles_of_weerwolven():
    deck = (*(role.id for role in RULESETS["weerwolven"].roles), "wolf", "villager")
    odds = simulate(Setup("weerwolven", len(deck), deck), games=60)
    assert all(odds.wins.values())
    assert list(odds.wins) == ["village", "wolves", "lovers"]


def choices(game, name):
    return {choice for seed in range(20) for choice in bot_choices(game.view(name), Lots(seed_from(seed)))}


def test_a_simple_bot_acts_on_what_it_has_learned():
    forum = weerwolven(Wolf="wolf", Seer="seer", Traitor="traitor", villagers=4).round().round(Seer="inspect Wolf")
    assert choices(forum, "Seer") == {Choice("hang", (0,))}
    assert Choice("hang", (0,)) not in choices(forum, "Traitor")
    town = mafia(Don="mafioso", Sleuth="investigator", citizens=4).round(Sleuth="investigate Don")
    assert choices(town, "Sleuth") == {Choice("vote", (0,))}
    night = one_night(Wolf="wolf", Seer="seer", A="villager", B="villager").round(Seer="inspect Wolf")
    assert choices(night, "Seer") == {Choice("vote", (0,))}


def test_a_side_that_never_won_still_has_a_margin():
    assert Odds(100, {"lovers": 0}).interval("lovers") == pytest.approx((0, 0.037), abs=0.001)
    assert Odds(10_000, {"village": 5000}).margin("village") == pytest.approx(0.0098, abs=0.0001)
