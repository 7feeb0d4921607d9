import json
from dataclasses import replace
from datetime import UTC, date, datetime, time, timedelta
from zoneinfo import ZoneInfo

import pytest

from werewolf.rulebook.schedules import DAILY, EVENING, PRESETS, WORKING_DAYS, Schedule


def local(text):
    return datetime.fromisoformat(text).replace(tzinfo=ZoneInfo("Europe/Berlin")).astimezone(UTC)


def utc(text):
    return datetime.fromisoformat(text).replace(tzinfo=UTC)


def test_half_past_eight_follows_the_clocks_into_summer():
    slots = DAILY.upcoming(local("2027-03-26 21:30"), ["day", "gap", "night"])
    assert [slot.deadline for slot in slots] == [
        utc("2027-03-27 19:30"),
        utc("2027-03-27 20:30"),
        utc("2027-03-28 18:30"),
    ]


@pytest.mark.parametrize(
    ("friday", "monday"), [("2027-10-29 21:00", "2027-11-01 09:00"), ("2027-03-26 21:00", "2027-03-29 08:00")]
)
def test_a_weekend_night_spans_a_clock_change(friday, monday):
    assert WORKING_DAYS.deadline(local(friday), "night") == utc(monday)


def test_a_daily_deadline_is_at_least_eight_hours_away():
    assert DAILY.deadline(local("2027-01-04 12:30"), "day") == local("2027-01-04 20:30")
    assert DAILY.deadline(local("2027-01-04 12:30:01"), "day") == local("2027-01-05 20:30")


def test_a_time_that_the_clocks_skip_means_an_hour_later():
    schedule = Schedule(deadline_at=time(2, 30))
    assert schedule.deadline(local("2027-03-27 12:00"), "day") == local("2027-03-28 03:30")


def test_a_time_that_occurs_twice_means_the_first_and_comes_once():
    first, second = Schedule(deadline_at=time(2, 30)).upcoming(local("2027-10-30 12:00"), ["day", "night"])
    assert (first.deadline, second.deadline) == (utc("2027-10-31 00:30"), utc("2027-11-01 01:30"))


def test_the_shot_lasts_twelve_real_hours_across_a_clock_change():
    start = datetime(2027, 3, 27, 21, 30, tzinfo=ZoneInfo("Europe/Amsterdam"))
    assert DAILY.deadline(start, "shot") == utc("2027-03-28 08:30")


def test_the_shot_does_not_run_out_on_a_day_off():
    assert WORKING_DAYS.deadline(local("2027-01-05 22:00"), "shot") == local("2027-01-07 10:00")


@pytest.mark.parametrize(
    ("start", "pace", "deadline"),
    [
        ("2027-01-04 21:02", "night", "2027-01-05 10:00"),
        ("2027-01-05 21:02", "night", "2027-01-07 10:00"),
        ("2027-01-04 10:00:07", "day", "2027-01-04 21:00"),
        ("2027-01-04 13:00", "day", "2027-01-04 21:00"),
        ("2027-01-04 20:50", "day", "2027-01-05 21:00"),
        ("2027-01-05 09:55", "night", "2027-01-07 10:00"),
    ],
)
def test_a_late_phase_keeps_its_usual_end_while_half_of_it_is_left(start, pace, deadline):
    assert WORKING_DAYS.deadline(local(start), pace) == local(deadline)


def test_single_dates_are_skipped():
    schedule = replace(DAILY, dates_off=frozenset({date(2027, 12, 25), date(2027, 12, 26)}))
    assert schedule.deadline(local("2027-12-24 21:30"), "night") == local("2027-12-27 20:30")


@pytest.mark.parametrize(
    ("now", "pace", "start"),
    [
        ("2027-01-04 15:00", "night", "2027-01-04 21:00"),
        ("2027-01-04 21:00:02", "night", "2027-01-04 21:00:02"),
        ("2027-01-04 23:00", "night", "2027-01-05 21:00"),
        ("2027-01-05 11:00", "day", "2027-01-07 10:00"),
    ],
)
def test_the_first_phase_has_its_full_length(now, pace, start):
    assert WORKING_DAYS.first_start(local(now), pace) == local(start)


def test_the_morning_comes_on_a_day_off_too():
    assert WORKING_DAYS.next_morning(local("2027-01-08 21:02")) == local("2027-01-09 10:00")


def test_an_evening_game_runs_in_minutes():
    slots = EVENING.upcoming(local("2027-01-04 20:00"), ["day", "gap", "shot", "night"])
    assert [slot.deadline - slot.starts for slot in slots] == [timedelta(minutes=n) for n in (15, 2, 5, 5)]


@pytest.mark.parametrize("schedule", [*PRESETS.values(), replace(DAILY, dates_off=frozenset({date(2027, 5, 5)}))])
def test_a_schedule_survives_being_stored(schedule):
    assert Schedule.from_json(json.loads(json.dumps(schedule.to_json()))) == schedule


@pytest.mark.parametrize("wrong", [{"weekdays_off": frozenset(range(7))}, {"day_ends": time(9)}, {"gap_minutes": 0}])
def test_a_calendar_on_which_nobody_could_play_is_refused(wrong):
    with pytest.raises(ValueError, match=r"day|minute"):
        Schedule(**wrong)


def test_a_schedule_describes_itself():
    assert WORKING_DAYS.describe() == (
        "Day from 10:00 to 21:00, night in between (Europe/Berlin). Days off: Wednesday, Saturday, Sunday."
    )
