from functools import cache

import pytest

from game_core import RULESETS, Game, Lots, Setup, deal, view
from game_core.events import VotesCounted
from game_core.lots import seed_from
from game_core.rulesets.table.bots import Reasoner
from game_core.rulesets.table.clues import Clues
from game_core.setup import deck_of
from game_core.simulation import play_out, simulate
from tests.core.table.playing import play


@cache
def herd_wolves_win(wolves, others, night=True):
    if not wolves or wolves >= others:
        return float(wolves > 0)
    if night:
        return herd_wolves_win(wolves, others - 1, night=False)
    caught = wolves / (wolves + others)
    return caught * herd_wolves_win(wolves - 1, others) + (1 - caught) * herd_wolves_win(wolves, others - 1)


def test_the_herd_matches_the_exact_odds_of_hanging_by_lot():
    setup = Setup("table", 9, deck_of(wolf=2, seer=1, villager=6), {"sounds": False})
    odds = simulate(setup, games=600, bots="herd")
    assert odds.share("wolves") == pytest.approx(herd_wolves_win(2, 7), abs=0.05)


def wolves_win(bots, **options):
    setup = Setup("table", 8, deck_of(wolf=2, seer=1, villager=5), {"overheard": True, "most_noises": 0, **options})
    return simulate(setup, games=400, bots=bots).share("wolves")


def test_a_village_that_listens_beats_a_deaf_one():
    assert wolves_win(Reasoner()) < wolves_win(Reasoner(village_hears=False)) - 0.05


def test_wolves_who_listen_find_the_seer_sooner():
    def seers_eaten(bots):
        options = {"overheard": True, "owl_chance": 1, "trace_chance": 0}
        setup = Setup("table", 11, deck_of(wolf=3, seer=1, villager=7), options)
        games = [play_out(Game(deal(setup, seed_from(n))), Lots(seed_from(n)), bots) for n in range(200)]
        return sum(death.role == "seer" and death.cause == "eaten" for game in games for death in game.state.deaths)

    assert seers_eaten(Reasoner()) > seers_eaten(Reasoner(wolves_hear=False))


def test_two_clues_point_at_the_seat_where_they_cross():
    game = play([], ["V2 heard_here", "V4 heard_here"], Wolf="wolf", Paw="wolf", villagers=7).game
    odds = Clues(view(game, 2)).suspicion()
    assert max(odds, key=odds.get) == 4  # V3
    assert odds[2] > odds[8]


def test_a_hanged_wolf_explains_a_clue_away():
    def suspicion_of_v1(*votes):
        odds = Clues(view(play([], ["V1 heard_here", *votes], A="wolf", B="wolf", villagers=7).game, 5)).suspicion()
        return odds[2] / odds[6]

    assert suspicion_of_v1("V1 vote B") < suspicion_of_v1("V1 vote A")


@pytest.mark.parametrize("seed", range(25))
def test_bots_with_every_role_finish_the_game_and_no_wolf_votes_for_a_wolf(seed):
    roles = tuple(role.id for role in RULESETS["table"].roles)
    setup = Setup("table", 8 + seed // 2, roles + deck_of(villager=seed // 2), {"overheard": bool(seed % 2)})
    state = play_out(Game(deal(setup, seed_from(seed))), Lots(seed_from(seed))).state
    pack = set(state.teams["wolves"])
    assert state.ended
    assert not [vote for day in state.events(VotesCounted) for vote in day.votes if pack.issuperset(vote)]
