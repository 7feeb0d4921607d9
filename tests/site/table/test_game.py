from datetime import timedelta

import pytest
from django.utils import timezone

from game_core import verify
from game_core.rulesets.table.events import NightFell
from werewolf.table.models import Guest

EIGHT = {
    "Villager": "villager",
    "Wolf": "wolf",
    "Seer": "seer",
    "Guard": "protector",
    "Witch": "witch",
    "Ear": "listener",
    "Layer": "trail_layer",
    "Paw": "silent_paw",
}


@pytest.fixture
def game(evening):
    return evening.start(**EIGHT, villagers=2)


def test_the_start_states_the_rule_with_r_and_warns_of_the_trail_layer(game):
    page = game["V1"].reads()
    assert "a wolf sits at most 2 seats from it" in page
    assert "may be false" in page
    assert "Your pack: Layer, Paw" in game["Wolf"].reads(".secret")


def shape(visitor):
    """What can be seen of a screen from across the table: its elements and their classes, without the words."""
    stage = visitor.page().select_one(".stage")
    return [(tag.name, tag.get("class")) for tag in stage.select("*:not(.chair *)")]


@pytest.mark.parametrize("stage", ["pack", "witch"])
def test_every_role_has_the_same_night_screen_and_as_many_taps(game, stage):
    game.on_to("pack")["Wolf"].tap("V1")
    game.on_to(stage)
    Guest.objects.update(taps={})
    for question in (0, 1):
        assert len({str(shape(game[name])) for name in EIGHT}) == 1
        for name in EIGHT:
            assert not game[name].tap("V1" if question else "nobody", question)


def test_a_night_with_every_ability(game):
    game.on_to("pack")
    game["Wolf"].tap("V1")
    game["Layer"].tap("V1", 1)
    game["Layer"].tap("V2", 0)
    game["Seer"].tap("Paw")
    assert "The pack's taps so far: V1 (1)" not in game["Seer"].reads()
    game["Paw"].tap("nobody")
    assert "The pack's taps so far: V1 (1)" in game["Paw"].reads()
    game["Seer"].tap("Paw", 1)
    game.on_to("witch")
    assert "The pack has chosen V1." in game["Witch"].reads()
    game["Witch"].tap("V1")
    game["Witch"].tap("Wolf", 1)
    assert "Wolf" not in game.on_to("dawn")["V1"].reads()
    game.on_to("talk")
    assert game["V1"].reads(".card") == "Wolf is dead: Werewolf."
    assert "A wolf: Paw" in game["Seer"].reads(".secret")
    assert "No wolf sound came near" in game["Ear"].reads(".secret")
    assert "The night told you nothing" in game["V1"].reads(".secret")


def test_the_witch_can_go_back_on_her_potion(game):
    game.on_to("pack")["Wolf"].tap("V1", 1)
    witch = game.on_to("witch")["Witch"]
    witch.tap("V1")
    witch.do("back", game.table.moment)
    assert "healing potion" in witch.reads()
    witch.tap("nobody")
    assert [death.cause for death in game.on_to("talk").state.deaths] == ["eaten"]


def test_votes_are_hidden_until_the_time_is_up_and_can_be_taken_back(game):
    game.on_to("vote")
    before = game["V1"].reads()
    for voter, target in (("Seer", "Wolf"), ("Guard", "Wolf"), ("Wolf", "Seer"), ("Paw", "Seer"), ("Paw", "nobody")):
        game[voter].tap(target)
    assert game["V1"].reads() == before
    game.finish_stage()
    assert game["V1"].reads(".card") == "Wolf hangs: Werewolf. Wolf 2 Seer, Guard Seer 1 Wolf"


def test_a_tap_for_an_earlier_stage_or_by_the_dead_is_refused(game):
    night = game.on_to("pack").table.moment
    game["Wolf"].tap("V1", 1)
    game.on_to("vote")
    assert "Too late" in game["Seer"].do("tap", night, 0, 1)
    assert "nothing to choose" in game["V1"].tap("Wolf")
    assert "cannot choose" in game["Seer"].tap("V1")


def test_the_host_stretches_the_talk_but_cannot_hurry_the_night(game):
    assert "full time" in game.on_to("pack").host.do("cut", game.table.moment)
    game.on_to("talk").host.do("stretch", game.table.moment)
    assert game.table.deadline - timezone.now() == timedelta(minutes=6)
    moment = game.table.moment
    game.host.do("cut", moment)
    assert game.host.do("cut", moment)
    assert game.state.step.id == "vote"


def test_the_night_stands_still_through_an_outage(game):
    game.on_to("pack")["Wolf"].tap("V1", 1)
    game.wait(10)
    game.clock.shift(timedelta(minutes=10))
    game["Seer"].page()
    assert (game.state.step.id, game.table.deadline - timezone.now()) == ("pack", timedelta(seconds=30))
    assert game.on_to("talk").state.deaths


def test_the_talk_runs_on_while_the_phones_sleep_and_the_vote_still_has_its_time(game):
    game.on_to("talk").clock.shift(timedelta(minutes=10))
    game["Seer"].page()
    assert (game.state.step.id, game.table.deadline - timezone.now()) == ("vote", timedelta(seconds=30))


def test_the_game_goes_on_when_the_host_leaves(game):
    game.on_to("pack")["Villager"].do("leave")
    assert game.host.name != "Villager"
    assert game.on_to("vote").state.alive == tuple(range(10))


def test_a_player_takes_over_from_a_host_whose_phone_is_gone(game):
    assert "already has a host" in game["Seer"].do("become_host")
    game.clock.shift(60)
    assert "Take over as host" in game["Seer"].reads()
    game["Seer"].do("become_host")
    assert game.host.name == "Seer"


def test_a_late_arrival_watches_until_the_host_gives_him_an_abandoned_seat(game):
    late, seer = game.on_to("pack").arrive("Late"), game["Seer"].guest.id
    game["Seer"].tap("Wolf", 1)
    game["Seer"].do("leave")
    assert "not free" in game.host.do("hand_over", seer, late.guest.id)
    game.on_to("talk")
    assert "You are watching" in late.reads()
    assert "not free" in game.host.do("hand_over", game["Wolf"].guest.id, late.guest.id)
    assert "has not played" in game.host.do("hand_over", seer, game["Wolf"].guest.id)
    game.host.do("hand_over", seer, late.guest.id)
    assert "A wolf: Wolf" in late.reads(".secret")
    assert late.circle()[:2] == ["Late", "Guard"]
    assert game["Seer"].page().select(".secret") == []


def test_a_seat_that_nobody_takes_dies_in_public(game):
    wolf = game.on_to("talk")["Wolf"].guest.id
    game.host.do("send_away", wolf)
    game.host.do("take_out", wolf)
    assert "Wolf is out of the game: Werewolf." in game["V1"].reads()


def test_taking_out_the_last_wolf_opens_the_ending_as_a_new_stage(evening):
    game = evening.start(Anna="villager", Wolf="wolf", villagers=3).on_to("talk")
    wolf, day = game["Wolf"].guest.id, game.table.moment
    game.host.do("send_away", wolf)
    game.host.do("take_out", wolf)
    assert "The village wins" in game["V1"].reads("h1")
    assert game["V1"].page().select_one(".stage")["data-moment"] != str(day)


def test_a_change_of_seats_counts_from_the_next_night(game):
    ids = game["Wolf"].guest.id, game["Seer"].guest.id
    assert "by day only" in game.on_to("pack").host.do("move", *ids)
    game.on_to("talk").host.do("move", *ids)
    assert [night.circle[:3] for night in game.on_to("pack").state.events(NightFell)] == [(0, 1, 2), (0, 2, 1)]


def test_a_change_of_headphones_is_announced_at_the_next_dawn_only(game):
    game.on_to("talk")["Wolf"].do("output_changed")
    heard = ["Headphones" in game["V1"].reads()]
    for _ in range(2):
        heard.append("taken off: Wolf" in game.on_to("pack").on_to("talk")["V1"].reads())
    assert heard == [False, True, False]


def test_the_end_opens_everything_and_the_rematch_keeps_the_seats(evening):
    game = evening.start(Anna="villager", Wolf="wolf", villagers=3)
    posted = game["V1"].reads(".fingerprint code")
    game.on_to("pack")["Wolf"].tap("V1")
    game.on_to("vote")["Anna"].tap("Wolf")
    assert game["V1"].client.get(f"{game.url}deal.json").status_code == 404
    assert "still running" in game.host.do("rematch")
    game.finish_stage()
    page = game["V1"].reads()
    assert all(words in page for words in ("The village wins", "You win", "Wolf wanted to eat V1."))
    assert "hash" not in verify(game["V1"].client.get(f"{game.url}deal.json").json(), posted)
    game.host.do("rematch")
    assert (game.state.phase.number, game["V1"].circle()) == (1, ["V1", "V2", "V3", "Anna", "Wolf"])


def test_a_host_alone_plays_a_whole_game_with_bots(evening):
    evening.arrive("Anna").do("fill")
    evening.host.do("start")
    assert [mark.text for mark in evening.host.page().select(".chair small")] == ["you"] + ["bot"] * 7
    assert evening.on_to("the end").state.ending.side
    assert "Rematch" in evening.host.reads()
