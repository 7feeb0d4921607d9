"""House rules and what goes with them, as games and preferences have stored them."""

from datetime import timedelta
from importlib import import_module

from django.apps import apps
from django.utils import timezone

from forum.models import Preferences
from tests.play import member
from tests.site.push.service import Browser
from werewolf.games.context import GameContext
from werewolf.games.deadlines.daytime import daytime_between
from werewolf.games.models import Game
from werewolf.push import devices
from werewolf.rulebook import HouseRules


def test_house_rules_from_before_prods_and_caps_have_neither():
    house = HouseRules.from_json({"votes_in_colour": True, "night_ban": True, "locks_names": True})
    assert (house.idlers, house.post_cap, house.own_rules) == ("nothing", None, "")


def test_a_game_with_prods_and_a_cap_opens(clock):
    stored = {"idlers": "replace", "prod_after_hours": 36, "hours_after_prod": 6}
    stored |= {"post_cap": 50, "cap_lifted_minutes": 90, "own_rules": "No codes."}
    daytime = [["2027-03-01T09:00:00+00:00", "2027-03-01T20:00:00+00:00"]]
    context, now = GameContext(Game(house_rules=stored, daytime=daytime, calendar={})), timezone.now()
    assert context.house.to_json().items() >= stored.items()
    assert daytime_between(context, now - timedelta(days=2), now + timedelta(days=2), []) == timedelta(hours=11)


def test_whoever_had_turned_reminders_off_gets_no_prods_that_way(db):
    preferences = Preferences.objects.create(account=member("Anna"), not_by_mail=["reminder"])
    device = devices.subscribe(member("Anna"), **Browser().subscription)
    device.not_pushed = ["reminder"]
    device.save()
    for migration in ("forum.migrations.0007_prods", "werewolf.push.migrations.0002_prods"):
        import_module(migration).follow_reminders(apps, None)
    preferences.refresh_from_db()
    device.refresh_from_db()
    assert (preferences.not_on_site, preferences.not_by_mail) == ([], ["reminder", "prod"])
    assert device.not_pushed == ["reminder", "prod"]
