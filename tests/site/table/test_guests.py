"""People who come, go, watch and change places."""

from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

from werewolf.table.models import Guest


@pytest.fixture
def game(evening):
    return evening.start(Anna="villager", Wolf="wolf", Seer="seer", villagers=3)


def test_names_can_be_dragged_in_a_game_only_in_a_mode_of_which_everyone_is_told(game):
    assert "by day only" in game.on_to("pack").host.do("rearrange on")
    assert not game.on_to("talk").host.page().select("[data-drag], [value^=move]")
    game.host.do("rearrange on")
    assert len(game.host.page().select("[data-drag]")) == 6
    assert "The host is changing the seats" in game["V1"].reads()
    game.host.do("move", game["Wolf"].guest.id, game["Seer"].guest.id)
    assert "The seats have changed" in game.on_to("dusk")["V1"].reads()
    assert not game.host.page().select("[data-drag]")
    assert "The seats have changed" not in game.on_to("talk")["V1"].reads()


def test_a_host_in_the_settings_is_not_away_until_he_stays_for_good(evening):
    evening.seat("Anna", "Bert").host.client.get(f"{evening.url}settings/")
    evening.clock.shift(timedelta(minutes=5))
    assert "already has a host" in evening["Bert"].do("become_host")
    evening.clock.shift(timedelta(minutes=6))
    assert not evening["Bert"].do("become_host")
    page = evening["Anna"].client.post(f"{evening.url}settings/", {"talk_seconds": "123"}).text
    assert "Only the host" in page
    assert 'value="123"' in page


def test_a_lone_host_gets_back_in_from_another_browser_even_past_his_own_lock(evening):
    evening.arrive("Anna")
    for command in ("fill", "lock on", "start"):
        evening.host.do(command)
    card, old, new = evening.host.reads(".secret"), evening.host.client, Client()
    assert "try again in a minute" in new.post(evening.url, {"name": "Anna"}).text
    evening.clock.shift(60)
    assert "Take a seat" in new.get(evening.url).text
    assert "locked this table" in new.post(evening.url, {"name": "Stranger"}).text
    new.post(evening.url, {"name": "anna"})
    evening.host.client = new
    assert evening.host.reads(".secret") == card
    assert "no longer at this table" in old.get(evening.url).text


def test_a_hosts_name_opens_nothing_while_others_play(game):
    game.clock.shift(60)
    assert "already has that name" in Client().post(game.url, {"name": "Anna"}).text
    assert "already has a host" in game.arrive("Late").do("become_host")


def test_whoever_chose_to_watch_can_ask_for_a_free_seat_or_the_rematch(evening):
    watcher = evening.seat("Anna").arrive("Shy")
    watcher.do("watch")
    evening.host.do("fill")
    evening.host.do("start")
    assert "Give the seat to Shy" not in evening.host.reads()
    watcher.do(watcher.page().select_one("#only-watching button")["value"])
    assert "Give the seat to Shy" in evening.host.reads()
    evening.host.do("stop")
    evening.host.do("rematch")
    assert "Not in the circle yet: Shy" in evening.host.reads()


def test_a_newcomer_at_a_later_dusk_has_time_to_see_his_role_and_the_past_keeps_its_names(game):
    late, seer = game.arrive("Late"), game.on_to("pack")["Seer"]
    seer.tap("Wolf")
    game.on_to("vote")
    seer.tap("V1")
    game.on_to("dusk").wait(14)
    seat = seer.guest.id
    seer.do("leave")
    game.host.do("hand_over", seat, late.guest.id)
    assert "Seer Looks at one player" in late.reads(".secret")
    assert game.table.deadline - timezone.now() == timedelta(seconds=45)
    assert late.reads(".tally") == "V1 1 Seer"
    game.on_to("pack")["Late"].tap("Anna")
    game.on_to("talk").host.do("stop")
    assert "Seer looked at Wolf." in late.reads()
    assert "Late looked at Anna." in late.reads()


def test_a_rematch_stops_to_warn_of_a_guest_who_has_gone_home(game):
    game.host.do("stop")
    Guest.objects.filter(name="V2").update(seen_at=timezone.now() - timedelta(minutes=1))
    game.host.do("rematch")
    assert "Away, but would be dealt in: V2." in game.host.reads()


def test_a_removed_guest_is_told_and_one_who_left_is_not(game):
    game.host.do("send_away", game["V1"].guest.id)
    game["V2"].do("leave")
    assert "the host has removed you" in game["V1"].reads()
    assert "the host has removed you" not in game["V2"].reads()


def test_a_locked_table_offers_no_seat(game):
    game.host.do("lock on")
    page = Client().get(game.url).text
    assert "locked this table" in page
    assert "Take a seat" not in page


def test_a_double_tap_on_deal_deals_once_without_a_complaint(game):
    log = game.table.log
    assert (game.host.do("start"), game.table.log) == ("", log)
    assert "already started" in game.on_to("pack").host.do("start")


def test_sounds_can_be_played_again_by_day_but_never_at_night(game):
    offered = [bool(game.on_to(step)["V1"].page().select("[data-play=wolf]")) for step in ("dusk", "pack", "talk")]
    assert offered == [True, False, True]
