import pytest

import game_core as core
from game_core import PUBLIC, RULESETS, Setup, Why, check_setup
from game_core.events import NobodyDied, Reason
from game_core.setup import deck_of
from tests.core.playing import refusal, weerwolven


@pytest.mark.parametrize("role", ["villager", "wolfsbane"])
def test_no_protection_stops_the_bullet(role):
    game = weerwolven(Wolf="wolf", Wizard="wizard", Hunter="hunter", Mark=role, villagers=3).round()
    game.round(Wizard="protect Mark", Wolf="eat Hunter").round(Hunter="shoot Mark")
    assert game.deaths == [["Hunter", "eaten"], ["Mark", "shot"]]


@pytest.mark.parametrize(("target", "winners"), [("A", ["Wolf", "Wulf"]), ("Wolf", None)])
def test_the_lovers_win_waits_for_the_hunters_shot(target, winners):
    game = weerwolven(Wolf="wolf", Wulf="wolf", Hunter="hunter", Cupid="cupid", villagers=3)
    game.round(Cupid="couple A B", C="hang Cupid").round(Wolf="eat Hunter")
    assert game.winners is None
    assert game.round(Hunter=f"shoot {target}").winners == winners


def test_the_village_wins_when_the_last_hunter_shoots_the_last_wolf():
    game = weerwolven(Wolf="wolf", Hunter="hunter", villagers=4)
    game.round(Hunter="hang A").round(Wolf="eat B").round(Hunter="hang C").round(Wolf="eat D")
    game.round().round(Wolf="eat Hunter").round(Hunter="shoot Wolf")
    assert game.view().alive == ()
    assert game.winners == ["Hunter", "A", "B", "C", "D"]


def test_a_seer_who_dies_of_grief_leaves_her_role_but_not_her_results():
    game = weerwolven(Wolf="wolf", Seer="seer", Heir="apprentice", Cupid="cupid", villagers=3)
    game.round(Cupid="couple Seer A").round(Seer="inspect Wolf").round(B="hang A")
    heir = game.view("Heir")
    assert (heir.role, heir.dealt_role, heir.learned) == ("seer", "apprentice", [])
    assert game.seat("Heir") not in game.view("B").known_roles


def test_dead_lovers_win_with_nobody():
    game = weerwolven(Wolf="wolf", Wulf="wolf", Cupid="cupid", villagers=4)
    game.round(Cupid="couple Wolf A", B="hang Wolf").round().round(B="hang Wulf")
    assert game.winners == ["Cupid", "B", "C", "D"]


def test_an_apprentice_who_became_witch_wins_with_the_wolves():
    game = weerwolven(Wolf="wolf", Wulf="wolf", Witch="witch", Heir="apprentice", villagers=2)
    assert game.round(A="hang Witch").round(Wolf="eat A").winners == ["Wolf", "Wulf", "Witch", "Heir"]


def test_the_village_wins_at_once_though_witch_and_seer_live():
    game = weerwolven(Wolf="wolf", Witch="witch", Seer="seer", villagers=3).round(A="hang Wolf")
    assert game.winners == ["Seer", "A", "B", "C"]


def test_a_silent_cupid_gets_a_couple_by_lot_is_told_it_and_has_one_miss():
    couples = set()
    for seed in range(20):
        game = weerwolven(Wolf="wolf", Wulf="wolf", Cupid="cupid", villagers=5, seed=seed).round()
        couple = game.view().rooms["lovers"]
        assert game.seat("Cupid") not in couple
        assert game.view("Cupid").events(Reason) == [Reason("coupled_by_lot", *couple)]
        assert game.misses["Cupid"] == 1
        couples.add(couple)
    assert len(couples) > 5


def test_lovers_are_told_at_the_deadline_and_only_they_have_the_room():
    game = weerwolven(Wolf="wolf", Cupid="cupid", villagers=4).send("Cupid", "couple", "A", "B")
    assert game.view("A").rooms == {}
    game.close()
    assert game.view("A").rooms == {"lovers": (2, 3)}
    assert game.view("Cupid").rooms == {}


def tied(seed=0):
    return weerwolven(Wolf="wolf", Wulf="wolf", villagers=6, seed=seed).sends(A="hang Wolf", B="hang C")


def test_a_tie_looks_like_any_other_gap_to_the_village():
    untied = tied().send("D", "hang", "C").close()
    assert tied().close().view("E") == untied.view("E")
    assert untied.view("Wolf").asks == []
    assert not untied.step.thread_open


def test_a_tied_wolf_cannot_name_himself_though_another_wolf_can():
    game = tied().close()
    assert [ask.targets for ask in game.view("Wolf").asks] == [(game.seat("C"),)]
    assert refusal(game.send, "Wolf", "break_tie", "Wolf") == Why.YOURSELF
    assert game.round(Wulf="break_tie Wolf").deaths == [["Wolf", "hanged"]]


def test_a_silent_pack_gets_its_ranking():
    game = tied().do(core.leave_order, "Wulf", "ranking", ["D", "C", "Wolf"]).round()
    assert (game.deaths, game.reasons) == ([["C", "hanged"]], ["tie_broken_by_ranking"])


def test_a_silent_pack_whose_ranking_names_none_of_the_tied_gets_the_lot():
    games = [tied(seed).do(core.leave_order, "Wulf", "ranking", ["D"]).round() for seed in range(12)]
    assert {game.deaths[0][0] for game in games} == {"Wolf", "C"}
    assert games[0].reasons == ["tie_broken_by_lot"]


def with_order(*targets):
    game = weerwolven(Wolf="wolf", Hunter="hunter", villagers=5).do(core.leave_order, "Hunter", "shoot", ["A"])
    return game.do(core.leave_order, "Hunter", "shoot", list(targets))


def test_a_standing_order_fires_without_waiting():
    game = with_order("B").round(C="hang Hunter")
    assert (game.deaths, game.view().phase.id) == ([["Hunter", "hanged"], ["B", "shot"]], "eating")


def test_a_hunter_who_cleared_his_order_is_asked_and_the_thread_waits():
    game = with_order().round(C="hang Hunter")
    assert (game.step.id, game.step.thread_open, core.is_answered(game.game)) == ("shot", False, False)
    assert core.is_answered(game.send("Hunter", "shoot").game)
    assert game.close().deaths == [["Hunter", "hanged"]]


def test_a_hunter_whose_order_names_a_dead_player_is_asked():
    game = with_order("B").round(C="hang B")
    assert [order.answer for order in game.view("Hunter").orders] == [None]
    assert game.round(Wolf="eat Hunter").step.id == "shot"


def test_a_quiet_night_has_no_name_and_no_reason_but_for_the_leader():
    def night(**moves):
        game = weerwolven(Wolf="wolf", Wizard="wizard", Bane="wolfsbane", villagers=3).round()
        return game.round(Wolf="eat Bane", **moves)

    saved, escaped = night(Wizard="protect Bane"), night(Wizard="protect A")
    assert (saved.reasons, escaped.reasons) == (["attacked", "protected"], ["attacked", "wolfsbane_escaped"])
    assert saved.view(PUBLIC).latest(NobodyDied) == NobodyDied("quiet_night")
    for viewer in (PUBLIC, "Wolf", "Bane"):
        assert saved.view(viewer) == escaped.view(viewer)


def test_a_preview_gives_the_reasons_and_changes_nothing():
    game = weerwolven(Wolf="wolf", Wizard="wizard", Witch="witch", villagers=3).round()
    game.sends(Wolf="eat A", Wizard="protect A", Witch="bewitch Wizard")
    before = game.view()
    reasons = [record.event.code for record in core.preview(game.game) if isinstance(record.event, Reason)]
    assert reasons == ["bewitched", "attacked", "protection_bewitched"]
    assert game.view() == before


def test_a_dead_wolf_loses_the_room_and_hears_no_more_of_the_pack():
    game = weerwolven(Wolf="wolf", Wulf="wolf", villagers=5).round(A="hang Wolf")
    before = game.view("Wolf")
    game.send("Wulf", "eat", "A").do(core.leave_order, "Wulf", "ranking", ["B"])
    assert game.view("Wolf") == before
    assert (before.rooms, before.asks, before.orders) == ({}, [], [])


def test_an_answer_for_a_step_that_has_closed_is_late():
    game = weerwolven(Wolf="wolf", villagers=5).round().round()
    assert refusal(core.answer, game.game, 1, "hang", [2], step=1) == Why.LATE


def test_turnout_counts_day_ballots_and_never_the_abilities():
    game = weerwolven(Wolf="wolf", Seer="seer", Cupid="cupid", villagers=4).sends(A="hang B")
    assert core.turnout(game.game) == (6, 5)
    assert core.turnout(game.send("Cupid", "couple", "C", "D").round().game) == (0, 0)


def test_22_seats_are_the_standard_game():
    standard = deck_of(wolf=4, seer=1, wizard=1, witch=1, apprentice=1, hunter=1, traitor=1, villager=12)
    assert sorted(RULESETS["weerwolven"].suggest(22)) == sorted(standard)


@pytest.mark.parametrize(("wolves", "villagers", "warned"), [(2, 9, True), (3, 4, True), (3, 5, False)])
def test_the_leader_is_warned_when_a_couple_could_win_at_once(wolves, villagers, warned):
    deck = deck_of(wolf=wolves, cupid=1, villager=villagers)
    assert check_setup(Setup("weerwolven", len(deck), deck)) == ["couple_could_win_at_once"] * warned
