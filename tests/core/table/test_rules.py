import pytest

from game_core import RULESETS, Setup, SetupError, check_setup, view
from game_core.events import StepOpened
from game_core.rulesets.table.events import Listened, VictimShown
from game_core.setup import deck_of
from tests.core.table.playing import play

CAST = {"Wolf": "wolf", "Paw": "silent_paw", "Seer": "seer", "Guard": "protector", "Witch": "witch", "villagers": 4}


def result(*phases, **changes):
    return play(*phases, **CAST | changes).result()


def test_the_pack_eats_whom_most_wolves_chose():
    night = ["Wolf eat V1", "Paw eat V2", "Layer eat V2"]
    assert result(night, Layer="trail_layer")["deaths"] == [["V2", "eaten"]]


def test_a_split_pack_eats_by_lot():
    eaten = {result(["Wolf eat V1", "Paw eat V2"], seed=seed)["deaths"][0][0] for seed in range(20)}
    assert eaten == {"V1", "V2"}


def test_a_wolf_is_no_meal_and_a_villager_does_not_eat():
    game = result(["Wolf eat Paw", "V1 eat V2"])
    assert (game["deaths"], game["refused"]) == ([], [[1, "Wolf", "eat"], [1, "V1", "eat"]])


def test_the_pack_sees_its_choices_and_nobody_else_does():
    game = play(["Wolf eat V1"], **CAST).game
    seen = [[entry.event for entry in view(game, seat).entries] for seat in (1, 2)]
    assert [any(getattr(event, "targets", ()) == (5,) for event in events) for events in seen] == [True, False]


def test_the_seer_sees_every_kind_of_wolf_as_a_wolf():
    game = result(["Seer inspect Paw"], [], ["Seer inspect Witch"])
    assert game["learned"] == {
        "Wolf": [["Paw", "silent_paw"]],
        "Paw": [["Wolf", "wolf"]],
        "Seer": [["Paw", "wolf"], ["Witch", "innocent"]],
    }


def test_the_protector_saves_another_but_not_himself():
    assert result(["Wolf eat V1", "Guard protect V1"])["deaths"] == []
    assert result(["Wolf eat Guard", "Guard protect Guard"])["deaths"] == [["Guard", "eaten"]]


def test_the_witch_is_shown_a_protected_victim():
    game = play(["Wolf eat V1", "Guard protect V1"], **CAST).game
    assert view(game, 4).events(VictimShown) == [VictimShown(5)]


def test_the_witch_heals_herself_and_poisons_a_protected_player_in_one_night():
    night = ["Witch heal", "Witch poison V1", "Guard protect V1", "Wolf eat Witch"]
    assert result(night)["deaths"] == [["V1", "poisoned"]]


def test_each_potion_works_once():
    night = ["Wolf eat V1", "Witch heal V1"]
    game = result([*night, "Witch poison V2"], [], [*night, "Witch poison V3"])
    assert game["deaths"] == [["V2", "poisoned"], ["V1", "eaten"]]
    assert game["refused"] == [[3, "Witch", "heal"], [3, "Witch", "poison"]]


def test_a_heal_with_no_victim_or_for_another_is_refused_and_kept():
    game = result(["Witch heal"], [], ["Wolf eat V1", "Witch heal V2"], [], ["Wolf eat V2", "Witch heal"])
    assert (game["deaths"], len(game["refused"])) == ([["V1", "eaten"]], 2)


def test_the_dead_of_a_night_are_named_in_seat_order_and_once():
    assert result(["Wolf eat V2", "Witch poison V1"])["deaths"] == [["V1", "poisoned"], ["V2", "eaten"]]
    assert result(["Wolf eat V1", "Witch poison V1"])["deaths"] == [["V1", "eaten"]]


def test_the_most_votes_hang_and_a_tie_hangs_nobody():
    assert result([], ["V1 vote Wolf"])["deaths"] == [["Wolf", "hanged"]]
    assert result([], ["V1 vote Wolf", "Wolf vote V1", "V2 vote V2"])["deaths"] == []


def test_the_village_wins_with_its_dead_when_no_wolf_lives():
    game = play(["Wolf eat V1"], ["V2 vote Wolf"], Wolf="wolf", villagers=4).result()
    assert game["winners"] == ["V1", "V2", "V3", "V4"]


def test_the_wolves_win_at_parity():
    assert play(["Wolf eat V1"], Wolf="wolf", Paw="silent_paw", villagers=3).result()["winners"] == ["Wolf", "Paw"]


@pytest.mark.parametrize(("wolves", "villagers"), [(0, 6), (3, 3), (1, 3), (4, 17)])
def test_a_table_that_cannot_be_played_is_refused(wolves, villagers):
    with pytest.raises(SetupError):
        check_setup(Setup("table", wolves + villagers, deck_of(wolf=wolves, villager=villagers)))


@pytest.mark.parametrize("seats", range(5, 21))
def test_every_suggested_deck_can_be_dealt(seats):
    assert check_setup(Setup("table", seats, RULESETS["table"].suggest(seats))) == []


def stages(game, phase):
    return [(opened.step.id, opened.step.seconds) for opened in game.state.events(StepOpened, phase=phase)]


def test_a_night_lasts_as_long_whoever_is_alive():
    game = play(["Wolf eat Witch", "Witch poison Seer"], ["V1 vote Guard"], [], **CAST).game
    assert stages(game, 1)[1:] == stages(game, 3)[1:] == [("pack", 40), ("witch", 20), ("hush", 28), ("dawn", 4)]
    assert stages(game, 2) == [("talk", 300), ("vote", 30)]


def test_without_sounds_the_game_is_whole_and_the_night_shorter():
    game = play(["Wolf eat V1"], ["V2 vote Wolf"], Wolf="wolf", villagers=4, options={"sounds": False})
    assert (game.result()["sounds"], game.game.state.ending.side) == ([[]], "village")
    assert [stage for stage, _ in stages(game.game, 1)] == ["dusk", "pack", "dawn"]


@pytest.mark.parametrize(("phone", "heard"), [("Ear", True), ("V2", True), ("V3", False), ("V6", True), ("V5", False)])
def test_the_listener_hears_one_seat_further_than_a_trace_carries(phone, heard):
    options = {"trace_chance": 0}
    cast = {"Layer": "trail_layer", "Ear": "listener", "villagers": 6}
    game = play([f"Layer lay_trail {phone}"], options=options, **cast).game
    assert view(game, 1).events(Listened) == [Listened(1, heard)]


def test_a_trail_is_laid_once():
    night = ["Layer lay_trail V3"]
    game = play(night, [], night, Layer="trail_layer", villagers=6).result()
    false = [[sound["player"] for sound in sounds if sound["kind"] == "false_trace"] for sounds in game["sounds"]]
    assert (false, game["refused"]) == ([["V3"], []], [[3, "Layer", "lay_trail"]])
