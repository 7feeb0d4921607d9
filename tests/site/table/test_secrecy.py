"""Twin tables that differ only in what some phones may not know must send those phones the same bytes."""

import random
import re
import secrets
from datetime import UTC, datetime
from itertools import count

import pytest
from django.test import Client
from django.urls import reverse

from game_core import LEADER, view
from werewolf.table import consumer, urls
from werewolf.table.context import TableContext
from werewolf.table.models import Guest, Table

pytestmark = pytest.mark.secrecy

NAMES = ["Host", "B", "C", "D", "E", "F", "G", "H", "I", "J", "K", "Victim"]
CHANCES = ("trace_chance", "mask_chance", "owl_chance", "clink_chance", "bubble_chance")
# A short night, in which every trace is left but none can reach the ends of the list above.
RULES = dict.fromkeys(CHANCES, 1) | {"trace_radius": 1, "longest_delay": 5, "fewest_noises": 8, "most_noises": 8}
RULES |= {"pack_seconds": 5, "witch_seconds": 5, "vote_seconds": 5}
ONE = {
    "roles": {"E": "wolf", "F": "trail_layer", "G": "seer", "H": "witch", "I": "protector"},
    "pack": [("E", "Victim", 1), ("G", "Host", 1)],
    "vote": [("E", "B"), ("G", "C")],
}
OTHER_ROLES = {
    "roles": {"E": "protector", "F": "witch", "G": "wolf", "H": "trail_layer", "I": "seer"},
    "pack": [("G", "Host", 1), ("H", "F", 0), ("H", "Host", 1), ("E", "Host", 1), ("B", "C", 0)],
    "witch": [("F", "Host", 0), ("F", "Victim", 1)],
    "vote": [("G", "Host"), ("G", "C"), ("D", "nobody"), ("E", "B")],
}
OTHER_ABILITIES = {
    "roles": ONE["roles"] | {"G": "villager", "H": "seer", "I": "witch", "J": "protector"},
    "pack": [("H", "E", 1), ("E", "Victim", 1), ("J", "B", 1)],
    "vote": ONE["vote"],
}


def pages_for(client, table):
    seen = []
    for route in urls.urlpatterns:
        url = reverse(f"table:{route.name}", args=[table.id] if route.pattern.converters else [])
        form = {"do": f"tap {table.moment} 1 999", "ping": '{"type": "ping", "sent": 1, "ready": true}'}
        for response in (client.get(url), client.post(url, form)):
            body = re.sub(r"\b[A-Za-z0-9]{64}\b(?=\")", "CSRF", response.content.decode())
            headers = {name: value for name, value in response.items() if name != "Content-Length"}
            seen.append((url, response.status_code, headers, body))
    return seen


def all_they_get(evening, viewers, twin):
    evening.monkeypatch.setattr(secrets, "choice", random.Random(0).choice)
    ids = map("id{}".format, count())
    for model in (Table, Guest):
        evening.monkeypatch.setattr(model._meta.pk, "get_default", ids.__next__)
    evening.clock.move_to(datetime(2027, 3, 6, 20, tzinfo=UTC), tick=False)
    evening.start(RULES, **dict.fromkeys(NAMES, "villager") | twin["roles"])
    evening.arrive("Watcher")
    Guest.objects.update(can_play_sound=True, seen_at=datetime(2028, 1, 1, tzinfo=UTC))
    for name in {"Host", *viewers}:
        evening[name].connect()
    pages = []
    for stage in ("pack", "witch", "talk", "vote", "dusk"):
        evening.on_to(stage)
        for name, *tap in twin.get(stage, ()):
            assert not evening[name].tap(*tap)
        evening.settle()
        for client in [evening[name].client for name in viewers] + [Client()]:
            pages += pages_for(client, evening.table)
        evening.wait(3)  # Loading a page counts as a reload, so the phones say again that they are ready.
    messages = {name: evening[name].socket.received for name in viewers}
    assert [death.seat for death in evening.state.deaths] == [NAMES.index("Victim")]
    evening.close_sockets()
    evening.visitors, evening.url = {}, None
    Table.objects.all().delete()
    return messages, pages


def test_a_villager_a_dead_player_and_a_watcher_learn_nothing(live_evening):
    one, other = (all_they_get(live_evening, ["Host", "Victim", "Watcher"], twin) for twin in (ONE, OTHER_ROLES))
    assert {message["type"] for message in one[0]["Host"]} == {"screen", "sound", "done"}
    assert one == other


def test_a_wolf_learns_nothing_of_the_abilities(live_evening):
    assert all_they_get(live_evening, ["E"], ONE) == all_they_get(live_evening, ["E"], OTHER_ABILITIES)


def test_a_planted_leak_of_the_whole_view_is_caught(live_evening, monkeypatch):
    def own_seat_and_everything_else(context, guest):
        seen = view(context.game, LEADER) if context.game else None
        if seen and guest.seat is not None:
            seen.viewer = guest.seat
        return seen

    monkeypatch.setattr(TableContext, "view_of", own_seat_and_everything_else)
    one, other = (all_they_get(live_evening, ["Host"], twin) for twin in (ONE, OTHER_ROLES))
    assert one[0] != other[0]
    assert one[1] != other[1]


def test_a_planted_leak_of_when_others_tap_is_caught(live_evening, monkeypatch):
    async def always_redraw(phone, message):
        await phone._send({"type": "screen", "html": phone.screen.html})
        await phone._show()

    monkeypatch.setattr(consumer.PhoneConsumer, "table_changed", always_redraw)
    assert all_they_get(live_evening, ["Host"], ONE)[0] != all_they_get(live_evening, ["Host"], OTHER_ROLES)[0]
