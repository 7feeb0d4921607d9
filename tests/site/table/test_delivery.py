"""Sounds and taps on lines that break."""

import json

import pytest
from django.utils import timezone

from game_core.rulesets.table import playback
from werewolf.table.cues import nightfall_of

RULES = {"trace_chance": 1, "second_trace_chance": 0, "mask_chance": 0, "fewest_noises": 0, "most_noises": 0}
RULES |= {"pack_seconds": 6, "shortest_delay": 9, "longest_delay": 15}
WINDOW = {"Left", "Wolf", "Right"}


@pytest.fixture
def game(live_evening):
    live_evening.start(RULES, Anna="listener", Left="villager", Wolf="wolf", Right="villager", Eef="villager")
    for visitor in live_evening.visitors.values():
        visitor.connect()
    live_evening.on_to("pack")["Wolf"].tap("Eef")
    return live_evening


def howl(game):
    """The phone that is to play tonight's howl, and the seconds until then."""
    (made,) = playback.sounded(game.state, 1).values()
    gone = timezone.now() - nightfall_of(game.state, game.table.deadline)
    return list(game.visitors.values())[made.cue.seat], made.cue.second - gone.total_seconds()


def sent(game, sound):
    return [
        (name, each["id"])
        for name, visitor in game.visitors.items()
        for each in visitor.socket.of_type("sound")
        if each["sound"] == sound
    ]


def outage(game, seconds):
    for socket in game.sockets:
        socket.close(code=1006)
    game.clock.shift(seconds)
    for visitor in game.visitors.values():
        visitor.connect()


def ending(game):
    game.on_to("talk").host.do("stop")
    return [line.text for line in game.host.page().select(".sounds li > :last-child")]


def test_phones_that_lose_the_network_as_the_pack_chooses_still_get_its_trace(game):
    game.wait(4)
    outage(game, 2.5)
    assert len(ending(game)) == len(sent(game, "wolf")) == 1


def test_a_howl_keeps_its_id_when_an_outage_moves_its_time(game):
    phone, seconds = howl(game.on_to("hush"))
    phone.socket.reports = None
    game.wait(seconds - 3)
    (first,) = sent(game, "wolf")
    outage(game, 10)
    game.wait(6)
    assert sent(game, "wolf") == [first]
    assert len(ending(game)) == 1


def test_an_outage_does_not_put_off_a_dawn_for_which_the_phones_have_yawned(game):
    game.on_to("hush").wait(16)
    assert len(sent(game, "yawn")) == 5
    outage(game, 10)
    assert (game.state.step.id, sent(game, "yawn")) == ("talk", [])
    assert "proves nothing" not in game.host.reads()


def test_the_howl_of_a_phone_that_reloads_goes_to_another_in_its_window(game):
    phone, _seconds = howl(game.on_to("hush"))
    phone.socket.is_ready = False
    listed = ending(game)
    ((player, _id),) = sent(game, "wolf")
    assert player in WINDOW - {phone.name}
    assert listed == [f"Howl on {player}'s phone: the trace of Wolf"]


def test_a_howl_that_was_sent_and_missed_is_drawn_again(game):
    phone, seconds = howl(game.on_to("hush"))
    phone.socket.reports = None
    game.wait(seconds - 1)
    (missed,) = sent(game, "wolf")
    phone.socket.reports = "played"
    phone.do("missed", missed[1])
    game.settle()
    listed = ending(game)
    ((player, _id),) = set(sent(game, "wolf")) - {missed}
    assert listed == [f"Howl on {player}'s phone: the trace of Wolf"]


def test_a_howl_that_no_phone_can_play_is_not_heard_by_the_listener_or_listed(game):
    game.on_to("hush")
    for name in WINDOW:
        game[name].socket.is_ready = False
    assert "No wolf sound came near" in game.on_to("talk")["Anna"].reads(".secret")
    assert ending(game) == sent(game, "wolf") == []


def test_a_phone_is_asked_again_about_a_sound_and_the_ending_follows_its_answer(game):
    phone, _seconds = howl(game.on_to("hush"))
    phone.socket.reports = None
    assert "never said whether it played" in ending(game)[0]
    phone.socket.close()
    phone.connect()
    game.settle()
    assert "never said" not in game["Eef"].socket.of_type("screen")[-1]["html"]
    assert "Howl on" in game["Eef"].socket.of_type("screen")[-1]["html"]


def test_nobody_can_report_on_the_sound_of_another_phone(game):
    phone, seconds = howl(game.on_to("hush"))
    phone.socket.reports = None
    game.wait(seconds)
    game["Anna"].do("missed", sent(game, "wolf")[0][1])
    assert list(playback.fates(game.state).values()) == [playback.SENT]


def test_a_night_without_a_ready_phone_is_owned_up_to_at_that_dawn_only(game):
    for socket in game.sockets:
        socket.is_ready = False
    assert "silence proves nothing" in game.on_to("talk")["Left"].reads()
    for socket in game.sockets:
        socket.is_ready = True
    assert "silence proves nothing" not in game.on_to("pack").on_to("talk")["Left"].reads()


def poll(visitor, command=None, number=1, **fields):
    fields = {"ping": json.dumps({"type": "ping", "sent": 1, "ready": True})} | fields
    if command:
        fields["tap"] = json.dumps({"type": "do", "command": command, "page": 7, "number": number})
    response = visitor.client.post(f"{visitor.evening.url}poll/", fields)
    return {each["type"]: each for each in response.json()["messages"]} if response.content else response.status_code


def test_a_command_that_arrives_twice_or_after_a_later_one_changes_nothing(evening):
    host = evening.seat("Anna").host
    for command, number in (("add_bot", 1), ("add_bot", 1), ("add_bot", 2), ("add_bot", 1)):
        assert poll(host, command, number)["done"]["number"] == number
    assert len(host.circle()) == 3


def test_a_vote_that_comes_back_too_late_is_said_not_to_count(evening):
    vote = evening.start(Anna="villager", Wolf="wolf", villagers=3).on_to("vote").table.moment
    evening.finish_stage()
    assert "did not count" in poll(evening["Anna"], f"tap {vote} 0 1")["refused"]["text"]


def test_a_poll_brings_the_screen_only_when_it_has_changed(evening):
    host = evening.seat("Anna", "Bert").host
    shown = poll(host)["screen"]["digest"]
    assert poll(host, shown=shown).keys() == {"pong"}
    assert "screen" in poll(host, "add_bot", shown=shown)
    assert poll(host, ping="[") == poll(host, tap="{}") == 400
    host.do("send_away", evening["Bert"].guest.id)
    assert poll(evening["Bert"]).keys() == {"gone"}
