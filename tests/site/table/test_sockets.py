import pytest
from channels.layers import get_channel_layer
from django.utils import timezone

from game_core.rulesets.table.events import SoundMade
from tests.site.table.evening import Socket
from werewolf.table import consumer
from werewolf.table.models import SILENT_AFTER

TRACED = {"trace_chance": 1, "second_trace_chance": 0, "mask_chance": 1, "pack_seconds": 6, "longest_delay": 9}


@pytest.fixture
def game(live_evening):
    live_evening.start(TRACED, Anna="villager", Left="villager", Wolf="wolf", Right="villager", Eef="villager")
    for visitor in live_evening.visitors.values():
        visitor.connect()
    return live_evening


def test_each_phone_is_sent_its_own_sounds_just_in_time_and_one_yawn(game):
    nightfall = game.on_to("pack").table.deadline.timestamp() - 6
    game["Wolf"].tap("Eef")
    cues = [made.cue for made in game.on_to("talk").state.events(SoundMade)]
    assert "wolf" in [cue.sound for cue in cues]
    for seat, visitor in enumerate(game.visitors.values()):
        sent = visitor.socket.of_type("sound")
        own = [*sorted((cue.second, cue.sound) for cue in cues if cue.seat == seat), (18.5, "yawn")]
        assert [(round(each["at"] / 1000 - nightfall, 3), each["sound"]) for each in sent] == own
        assert all(each.keys() == {"type", "id", "sound", "at", "arrived"} for each in sent)
        assert all(0 < each["at"] - each["arrived"] <= 4000 for each in sent)


def test_a_trace_goes_round_phones_that_are_locked_or_gone(game):
    game.on_to("pack")["Wolf"].tap("Eef")
    game["Wolf"].socket.is_ready = False
    game["Left"].socket.close()
    game["Left"].socket = None
    game.on_to("talk")
    assert [made.cue.seat for made in game.state.events(SoundMade) if made.kind == "trace"] == [3]
    assert 'class="map"' not in game["Anna"].socket.of_type("screen")[-1]["html"]


def test_a_phone_on_a_new_network_stays_ready_when_its_old_socket_dies(game):
    old = game["Wolf"].socket
    assert game["Wolf"].connect().of_type("screen")[0]["html"] == old.of_type("screen")[-1]["html"]
    old.close()
    assert game["Wolf"].guest.can_play_sound


def test_a_silent_second_tab_does_not_cost_a_phone_its_traces(game):
    game.on_to("pack")
    playing, background = game["Wolf"].socket, game["Wolf"].connect()
    background.is_ready = False
    for _ in range(2):
        game.clock.shift(3)
        playing.settle()
        background.settle()
    assert game["Wolf"].guest.is_ready(timezone.now())
    game.clock.shift(SILENT_AFTER)
    background.settle()
    assert not game["Wolf"].guest.is_ready(timezone.now())
    assert game["Wolf"].guest.seen_at == timezone.now()
    playing.close()


def test_a_restart_in_mid_night_loses_neither_a_choice_nor_a_trace(game):
    game.on_to("pack")["Wolf"].tap("Eef")
    game.on_to("hush").close_sockets()
    game.clock.shift(120)
    for visitor in game.visitors.values():
        visitor.connect()
    game.on_to("talk")
    assert [death.seat for death in game.state.deaths] == [4]
    assert [each["sound"] for socket in game.sockets for each in socket.of_type("sound")].count("wolf") == 1


def test_heartbeats_carry_the_game_when_the_channel_layer_is_down(game, monkeypatch):
    async def refuse(*arguments):
        raise ConnectionError

    monkeypatch.setattr(get_channel_layer(), "group_send", refuse)
    game.host.do("cut", game.table.moment)
    game.wait(3)
    assert "stage-night" in game["Eef"].socket.of_type("screen")[-1]["html"]


def test_a_stranger_and_a_removed_guest_are_told_to_go(game):
    stranger = Socket(game.loop, f"{game.url}socket/", key="")
    stranger.close()
    game.host.do("send_away", game["Wolf"].guest.id)
    game.settle()
    assert [message["type"] for message in stranger.received] == ["gone"]
    assert (game["Wolf"].socket.received[-1]["type"], game["Wolf"].socket.is_open) == ("gone", False)


@pytest.mark.parametrize("text", ["", "[", "[]", '{"type": "do", "command": 1}', '{"type": "ping"}', "[" * 5000])
def test_nonsense_closes_the_socket(live_evening, text):
    socket = live_evening.arrive("Anna").connect()
    socket.send(text)
    socket.settle()
    assert not socket.is_open


def test_a_flood_closes_the_socket(live_evening, monkeypatch):
    monkeypatch.setattr(consumer, "WITHIN_SECONDS", 600)
    socket = live_evening.arrive("Anna").connect()
    for _ in range(60):
        socket.settle()
    assert not socket.is_open


def test_each_phone_reads_its_own_language(game):
    game["Wolf"].socket.close()
    assert "Werwolf" in game["Wolf"].connect(language="de").of_type("screen")[0]["html"]
