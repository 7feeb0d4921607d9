"""Phases that take days: 48/24 and its relatives."""

from dataclasses import replace
from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest
from django.urls import reverse

from forum.policy import NotAllowed
from tests.play import Play
from werewolf.games.deadlines import clock, holds
from werewolf.games.models import Game
from werewolf.planning import feeds
from werewolf.rulebook.schedules import DAY, HOUR, LONG, Schedule, duration

TOWN = {"Anna": "mafia", **dict.fromkeys(["Bert", "Cas", "Dina", "Eef"], "town")}
WEEKENDS_OFF = replace(LONG, weekdays_off=frozenset({5, 6}))
SHORT_NIGHTS = replace(LONG, day_minutes=36 * HOUR, night_minutes=12 * HOUR)
TO_THE_MINUTE = replace(WEEKENDS_OFF, has_fixed_hour=False, day_minutes=30 * HOUR)
FORTNIGHT = replace(LONG, day_minutes=14 * DAY, night_minutes=8 * DAY)


def local(text):
    return datetime.fromisoformat(text).replace(tzinfo=ZoneInfo("Europe/Amsterdam"))


@pytest.mark.parametrize(
    ("schedule", "start", "pace", "deadline"),
    [
        (LONG, "2027-01-04 20:00", "day", "2027-01-06 20:00"),
        (LONG, "2027-01-04 21:02", "night", "2027-01-05 20:00"),
        (LONG, "2027-01-04 15:00", "night", "2027-01-05 20:00"),
        (LONG, "2027-01-05 02:01", "night", "2027-01-06 20:00"),
        (LONG, "2027-03-27 00:00", "day", "2027-03-28 20:00"),  # after a late step, and the clocks go forward
        (LONG, "2027-10-30 20:00", "night", "2027-10-31 20:00"),
        (FORTNIGHT, "2027-03-22 20:00", "day", "2027-04-05 20:00"),
        (WEEKENDS_OFF, "2027-01-07 20:00", "day", "2027-01-11 20:00"),
        (SHORT_NIGHTS, "2027-01-04 20:00", "night", "2027-01-05 08:00"),
        (SHORT_NIGHTS, "2027-01-05 08:00", "day", "2027-01-06 20:00"),
        (TO_THE_MINUTE, "2027-01-04 13:07", "day", "2027-01-05 19:07"),
        (TO_THE_MINUTE, "2027-01-08 13:07", "day", "2027-01-11 19:07"),
        (LONG, "2027-01-04 20:00", "gap", "2027-01-04 21:00"),
        (LONG, "2027-01-04 20:00", "shot", "2027-01-05 08:00"),
    ],
)
def test_when_a_long_phase_ends(schedule, start, pace, deadline):
    assert schedule.deadline(local(start), pace) == local(deadline)


def test_stored_calendars_keep_their_meaning():
    old = Schedule.from_json({"kind": "evening", "day_minutes": 1440, "night_minutes": 90, "gap_minutes": 7})
    assert old.describe() == "A day lasts 24 hours, a night 90 minutes."
    assert old.deadline(local("2027-01-04 13:00"), "late") == local("2027-01-04 13:07")
    stored = {"kind": "long", "day_minutes": 2880, "night_minutes": 1440, "deadline_at": "20:00", "late_minutes": 240}
    assert Schedule.from_json(stored | {"has_fixed_hour": True}) == LONG


def test_lengths_read_as_people_say_them():
    said = ["1 hour", "16 hours 40 minutes", "72 hours", "100 hours", "14 days"]
    assert [duration(minutes) for minutes in (60, 1000, 3 * DAY, 100 * HOUR, 14 * DAY)] == said
    assert SHORT_NIGHTS.describe().endswith("Days end at 20:00, nights at 08:00 (Europe/Amsterdam).")


def test_a_composed_game_is_offered_48_24(leader):
    assert "A day lasts 48 hours, a night 24 hours. Both end at 20:00" in leader.preview("composed")
    leader.announce("composed")
    assert Schedule.from_json(Game.objects.get().calendar) == LONG


def test_the_form_keeps_days_as_days_and_an_empty_hour_empty(leader):
    typed = {"long_day_minutes_count": "10", "long_day_minutes_unit": str(DAY), "long_deadline_at": ""}
    leader.announce("mafia", kind="long", **typed)
    url, stored = reverse("planning:edit", args=[Game.objects.get().pk]), Game.objects.get().calendar
    assert Schedule.from_json(stored).describe() == "A day lasts 10 days, a night 24 hours."
    assert leader.form(url)["long_day_minutes_count"] == ["10"]
    leader.send(url)
    assert Game.objects.get().calendar == stored


@pytest.mark.parametrize(
    ("hours", "message"),
    [("337", "14 days at most"), ("30", "whole days"), ("0", "greater than"), ("", "required"), ("2d", "whole number")],
)
def test_a_length_that_cannot_be_played_is_refused_in_words(leader, hours, message):
    assert message in leader.announce("composed", long_day_minutes_count=hours).text
    assert not Game.objects.exists()


def test_after_a_hammer_the_night_and_the_feed_keep_to_the_hour(db, time_machine):
    play = Play(time_machine, "composed", TOWN)
    assert play.game.deadline == local("2027-03-24 20:00")
    play.wait(hours=3)
    for name in ("Anna", "Cas", "Dina"):
        play.say(name, "VOTE: Bert")
    assert play.game.deadline == local("2027-03-23 20:00")
    ahead = [each.deadline.at for each in feeds.appointments(play.users["Anna"])]
    assert ahead[:4] == [local(f"2027-03-{day} 20:00") for day in (23, 25, 26, 28)]


def test_a_time_over_a_week_away_has_its_date_and_a_reminder_the_day_before(db, time_machine):
    play = Play(time_machine, "composed", TOWN, calendar=FORTNIGHT.to_json(), options={"start": "night"})
    with pytest.raises(NotAllowed, match="Tuesday 30 March, 18:00"):  # in UTC
        play.say("Bert", "Hello")
    assert play.game.remind_at == local("2027-03-29 20:00")


def test_the_witch_has_four_hours_and_the_day_still_ends_at_its_hour(db, time_machine):
    time_machine.move_to(datetime(2027, 3, 22, 19, tzinfo=UTC), tick=False)
    play = Play(time_machine, "composed", TOWN | {"Eef": "town witch"}, options={"start": "night"})
    expected = feeds.appointments(play.leader)[1].deadline.at
    assert clock.thread_opens_at(play.context) == local("2027-03-24 00:00")
    play.answer(Anna="kill Bert")
    play.reach_deadline()
    assert play.game.deadline - play.game.opens_at == timedelta(hours=4)
    assert holds.asks_anything(play.context)
    play.wait(hours=3, minutes=30)
    play.finish_phase(Eef="heal Bert")
    assert not play.deaths
    assert play.game.deadline == expected == local("2027-03-25 20:00")
