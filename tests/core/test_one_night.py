import game_core as core
from game_core import CardsSwapped, Verdict
from tests.core.playing import one_night


def test_a_robber_who_took_a_wolf_card_wins_and_the_robbed_loses():
    game = one_night(Wolf="wolf", Robber="robber", Seer="seer").round(Robber="rob Wolf")
    game.round(Wolf="vote Seer", Robber="vote Seer")
    assert game.winners == ["Robber"]
    assert game.view("Wolf").events(Verdict)[0] == Verdict(0, "robber", "village", "wolves_survived", won=False)


def test_a_hanged_tanner_is_dead_and_wins():
    game = one_night(Wolf="wolf", Tanner="tanner", Seer="seer").round().round(Wolf="vote Tanner", Seer="vote Tanner")
    assert (game.deaths, game.winners, game.reasons) == (
        [["Tanner", "hanged"]],
        ["Tanner"],
        ["lone_wolf", "tanner_hanged"],
    )


def test_nobody_hears_of_a_swap_and_the_robber_sees_only_what_she_stole():
    def village():
        return one_night(Wolf="wolf", Wulf="wolf", Robber="robber", Jagna="troublemaker", B="villager")

    game, quiet = village().round(Robber="rob Wolf", Jagna="swap Robber B"), village().round()
    assert game.learned == {"Wolf": [["Wulf", "wolf"]], "Wulf": [["Wolf", "wolf"]], "Robber": [["Robber", "wolf"]]}
    for name in ("Wolf", "Wulf", "B"):
        assert game.view(name) == quiet.view(name)
    swaps = game.close().view("B").events(CardsSwapped)
    assert [(swap.role, swap.cards) for swap in swaps] == [
        ("robber", ("robber", "wolf")),
        ("troublemaker", ("wolf", "villager")),
    ]


def test_nothing_is_learned_before_dawn():
    assert one_night(Wolf="wolf", Wulf="wolf", Seer="seer").send("Seer", "peek", 1, 2).learned == {}


def test_the_drunk_draws_any_centre_card_unseen():
    centre = ("seer", "tanner", "hunter")
    games = [one_night(Drunk="drunk", A="wolf", B="villager", centre=centre, seed=seed).round() for seed in range(15)]
    assert {game.roles["Drunk"] for game in games} == set(centre)
    assert all(game.view("Drunk") == games[0].view("Drunk") for game in games)


def test_the_hunters_line_stands_without_a_vote_and_outlasts_a_change_of_vote():
    for votes in ([], ["A", "B"]):
        game = one_night(Hunter="hunter", Wolf="wolf", A="villager", B="villager").round().sends(Hunter="take Wolf")
        for vote in votes:
            game.send("Hunter", "vote", vote)
        assert game.round(A="vote Hunter", B="vote Hunter").deaths == [["Hunter", "hanged"], ["Wolf", "shot"]]


def test_a_removed_wolf_is_out_of_the_game_and_the_village_must_spare_the_rest():
    game = one_night(Wolf="wolf", A="villager", B="villager", C="villager").round().do(core.remove, "Wolf")
    assert game.winners is None
    assert game.round().winners == ["A", "B", "C"]
