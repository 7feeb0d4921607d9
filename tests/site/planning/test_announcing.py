from collections import Counter
from datetime import UTC, date, datetime

import pytest
from django.urls import reverse

from game_core import RULESETS
from moderation.rights import restrict_leading
from tests.play import Play, announce, member
from werewolf.games.models import Game, Series, Story
from werewolf.planning.models import SavedSetup
from werewolf.rulebook import RULEBOOKS, Schedule

ANNOUNCE = reverse("planning:announce")
SMALL = ["wolf", "seer", *["villager"] * 4]


@pytest.mark.parametrize("ruleset", RULEBOOKS)
def test_a_title_is_enough_for_the_usual_game(leader, ruleset):
    response = leader.announce(ruleset)
    game, rules = Game.objects.get(), RULESETS[ruleset]
    assert response.url == game.get_absolute_url()
    assert Counter(game.deck) == Counter(rules.suggest(rules.default_seats))
    assert game.calendar == RULEBOOKS[ruleset].schedule.to_json() | {"zone": "Europe/Amsterdam"}


def test_roles_left_alone_follow_the_head_count_and_villagers_fill_up(leader):
    leader.announce("weerwolven", seat_count=12, count_cupid=1, count_hunter=0)
    deck, suggested = Counter(Game.objects.get().deck), Counter(RULESETS["weerwolven"].suggest(12))
    assert (deck["cupid"], deck["hunter"], deck["wolf"], deck.total()) == (1, 0, suggested["wolf"], 12)


def test_a_one_night_deck_has_three_cards_to_spare(leader):
    leader.announce("one-night", seat_count=4, count_tanner=1, count_drunk=0)
    deck = Game.objects.get().deck
    assert (len(deck), "tanner" in deck, "drunk" in deck) == (7, True, False)


def test_a_mafia_game_with_everything_reads_back_unchanged(leader):
    leader.announce(
        "mafia",
        seat_count=7,
        option_start="day",
        option_parity="on",
        name_mafioso="pirate",
        custom_2_name="Parrot",
        custom_2_side="mafia",
        custom_2_night_choice="on",
        new_series="High seas",
        is_anonymous="on",
        own_aliases="Hook\nSmee, Flint\nSilver\nBonny\nRead\nKidd\n",
        dates_off="2027-04-01; 5.4.2027",
        deal_at="2027-03-29T20:00",
        hold_if_missing_percent="50.0",
    )
    game = Game.objects.get()
    assert game.options == {"start": "day", "parity": True, "review": True, "idlers": "no_vote"}
    assert game.role_names == {"mafioso": "pirate"}
    assert game.custom_roles == [
        {"id": "custom_2", "name": "Parrot", "side": "mafia", "text": "", "night_choice": True}
    ]
    assert (game.deck.count("custom_2"), game.series.name, len(game.aliases)) == (1, "High seas", 7)
    assert Schedule.from_json(game.calendar).dates_off == {date(2027, 4, 1), date(2027, 4, 5)}
    assert game.deal_at == game.due_at == datetime(2027, 3, 29, 18, tzinfo=UTC)
    before = Game.objects.values().get()
    assert leader.send(reverse("planning:edit", args=[game.pk])).status_code == 302
    assert Game.objects.values().get() == before


def test_themed_aliases_are_in_the_games_language(leader):
    leader.announce("weerwolven", language="nl", is_anonymous="on", alias_theme="pantry")
    assert "Stroopwafel" in Game.objects.get().aliases


def test_an_evening_game_gets_a_short_gap_and_ignores_the_other_paces_fields(leader):
    leader.announce("weerwolven", kind="evening", evening_night_minutes=4, daily_deadline_at="")
    assert Schedule.from_json(Game.objects.get().calendar) == Schedule.evening(night_minutes=4)


def test_a_series_is_not_started_twice_under_one_name(leader):
    series = Series.objects.create(name="Katzer")
    leader.announce("mafia", new_series=" katzer")
    assert Game.objects.get().series == series


@pytest.mark.parametrize(
    ("typed", "complaint"),
    [
        ({"seat_count": 5, "count_mafioso": 3}, "has won before a move is made"),
        ({"seat_count": 5, "count_mafioso": 9}, "The roles add up to"),
        ({"seat_count": 41}, "less than or equal to 40"),
        ({"name_mafioso": "Citizen"}, "Two roles have the same name"),
        ({"name_mafioso": "[color=red]x"}, "cannot contain [ or ]"),
        ({"custom_1_text": "You are the mayor."}, "Give this role a name"),
        ({"dates_off": "3/4/2027"}, "is not a date"),
        ({"dates_off": "2027-02-30"}, "is not a date"),
        ({"hours_weekdays_off": list(range(7))}, "at least one day of the week"),
        ({"hours_day_ends": "09:00"}, "must end later"),
        ({"deal_at": "2027-03-01T12:00"}, "between now and a year"),
        ({"deal_at": "2027-03-28T02:30"}, "may not exist"),
        ({"is_anonymous": "on", "own_aliases": "Hook\nSmee"}, "2 of 17"),
        ({"is_anonymous": "on", "own_aliases": "Hook\nH00K"}, "look too much alike"),
        ({"title": "\u200b"}, "This field is required"),
    ],
)
def test_a_mistake_is_named_and_nothing_typed_is_lost(leader, typed, complaint):
    page = leader.announce("mafia", setting="A harbour town.", **typed).text
    assert complaint in page
    assert "A harbour town." in page
    assert not Game.objects.exists()


def test_a_fold_with_a_mistake_in_it_is_open(leader):
    assert '<details class="collapsible" open>' not in leader.announce("mafia", title="").text
    assert '<details class="collapsible" open>' in leader.announce("mafia", hold_hours="0").text


def test_the_preview_shows_the_coming_deadlines_and_announces_nothing(leader):
    preview = leader.preview("mafia")
    assert "Night 1 Tue 23 Mar 10:00 Day 1 Tue 23 Mar 21:00 Night 2 Thu 25 Mar 10:00" in preview
    assert "Night 2" not in leader.preview("one-night")
    assert not Game.objects.exists()


def test_the_preview_warns_of_a_couple_that_could_win_at_once(leader):
    assert "wins in the very first round" in leader.preview("weerwolven", seat_count=6, count_cupid=1)


def test_where_only_named_people_lead_the_others_are_told_so(leader):
    url = f"{ANNOUNCE}?ruleset=mafia"
    form = leader.form(url) | {"title": "Mine"}
    restrict_leading(member("Admin", is_superuser=True), named_only=True)
    assert "chosen by the administrator" in leader.client.post(url, form).text
    assert not Game.objects.exists()


@pytest.mark.parametrize("route", ["planning:edit", "planning:save_setup"])
def test_only_its_leader_changes_or_saves_a_game(client_of, route):
    url = reverse(route, args=[announce("weerwolven", SMALL).pk])
    assert client_of(member("Admin", is_superuser=True)).post(url, {"name": "x"}).status_code == 404


def test_after_the_deal_only_the_words_can_change(leader, time_machine):
    whole_form = leader.form(f"{ANNOUNCE}?ruleset=weerwolven") | {"title": "Bigger"}
    play = Play(time_machine, "weerwolven", dict(zip("ABCDEF", SMALL, strict=True)))
    url = play.url("planning:edit")
    assert "can no longer change" in leader.client.post(url, whole_form).text
    assert "seat_count" not in leader.form(url)
    leader.send(url, title="New moon")
    assert (play.game.title, play.game.seat_count) == ("New moon", 6)


def test_a_saved_setup_brings_back_its_names_and_general_stories(leader, client_of):
    leader.announce("weerwolven", seat_count=9, name_wolf="vampire", dates_off="2027-04-01")
    first = Game.objects.get()
    Story.objects.create(game=first, outcome="eaten", text="{victim} looks pale.")
    Story.objects.create(game=first, phase=2, outcome="eaten", text="Poor Anna.")
    leader.client.post(reverse("planning:save_setup", args=[first.pk]), {"name": "Vampires"})
    saved = SavedSetup.objects.get()
    url = f"{ANNOUNCE}?setup={saved.pk}"
    assert client_of(member("Other")).get(url).status_code == 404

    leader.send(url, title="The return")
    second = Game.objects.get(title="The return")
    assert (second.deck, second.role_names, second.calendar["dates_off"]) == (first.deck, {"wolf": "vampire"}, [])
    assert list(second.stories.values_list("phase", "text")) == [(None, "{victim} looks pale.")]

    leader.client.post(reverse("planning:forget_setup"), {"setup": saved.pk})
    assert not SavedSetup.objects.exists()
