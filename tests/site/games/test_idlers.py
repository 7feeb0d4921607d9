from datetime import date, timedelta
from uuid import uuid4

import pytest
from django.core import mail
from django.utils import timezone

from forum.models import Notification, Persona
from tests.play import Play, member
from tests.site.desk.leader import Leader, text_of
from tests.site.push.service import Browser
from werewolf.games.conduct import away
from werewolf.games.conduct.idlers import chase_idlers
from werewolf.games.signup import signups
from werewolf.operations.models import Uptime
from werewolf.push import devices
from werewolf.push.models import Push

pytestmark = pytest.mark.django_db
ROLES = {"Anna": "mafioso", "Bert": "investigator"} | dict.fromkeys(["Cas", "Dina", "Eef", "Finn", "Gijs"], "citizen")


def town(clock, idlers="replace", prod=4, grace=2, cap=None, **fields):
    """Days from 10:00 to 21:00, from Monday on, with Wednesday off. Dusk eliminates nobody."""
    house = {"idlers": idlers, "prod_after_hours": prod, "hours_after_prod": grace, "post_cap": cap}
    return Play(clock, "mafia", ROLES, options={"start": "day", "idlers": "stay"}, house_rules=house, **fields)


def wait(play, *, but=None, **duration):
    """Lets time pass, and then everyone but these players post."""
    play.wait(**duration)
    for name in () if but is None else play.users.keys() - set(but) - {name for name, _cause in play.deaths}:
        play.say(name, "Still here")
    chase_idlers()
    chase_idlers()  # A second worker finds nothing left to do.


def prodded():
    return sorted(Notification.objects.filter(kind="prod").values_list("account__username", flat=True))


def alerts(play):
    return play.leader.notifications.filter(subject__contains="needs the leader").count()


def go_away(play, name, last_day):
    return play.client(name).post(play.url("games:away"), {"last_day": last_day}, follow=True)


def test_an_idler_is_prodded_once_and_then_the_leader_is_asked_once_to_replace_him(clock):
    play = town(clock)
    wait(play, hours=3, minutes=59, but=["Cas"])
    assert prodded() == []
    wait(play, minutes=1)
    assert prodded() == ["Cas"]
    assert "A prod" in play.told("Cas")
    assert "Cas · prodded on" in Leader(play).reads()
    wait(play, hours=1, minutes=59, but=["Cas"])
    assert alerts(play) == 0
    wait(play, minutes=1)
    wait(play, hours=1)
    assert (prodded(), alerts(play), play.deaths) == (["Cas"], 1, [])
    assert "Cas has not posted since the prod" in Leader(play).reads()

    signups.sign_up(play.id, member("Nina"), "reserve")
    Leader(play).rules("replace", seat=play.player("Cas").seat, reserve="Nina")
    wait(play, hours=3, minutes=59, but=["Cas"])
    assert "Nina" not in prodded()
    assert "Prodded or away" not in Leader(play).reads()


def test_a_post_answers_a_prod_and_the_next_silence_brings_a_second(clock):
    play = town(clock, "eliminate")
    wait(play, hours=4, but=["Cas"])
    wait(play, hours=1, but=[])
    wait(play, hours=3, but=["Cas"])
    assert "Cas · back again Prods: 1" in Leader(play).reads()
    wait(play, hours=1)
    assert (prodded(), play.deaths) == (["Cas", "Cas"], [])


def test_a_prod_is_the_same_for_every_role_on_every_channel_and_private_messages_do_not_count(clock):
    play = town(clock)
    for name in ("Anna", "Cas"):
        devices.subscribe(member(name), **Browser().subscription)
    wait(play, hours=2, but=["Anna", "Cas"])
    play.write("Anna", "I am reading along")
    mail.outbox.clear()
    wait(play, hours=2)
    assert prodded() == ["Anna", "Cas"]
    assert len(mail.outbox) == Push.objects.count() == 2
    [subject] = {each.subject for each in mail.outbox}
    assert subject.endswith("Full moon · Day 1 · You have not posted for a while")
    assert play.told("Anna").splitlines()[-1] == play.told("Cas").splitlines()[-1]


@pytest.mark.parametrize(("idlers", "prods"), [("nothing", []), ("prod", ["Cas"])])
def test_a_leader_can_leave_it_at_a_prod_or_at_nothing(clock, idlers, prods):
    play = town(clock, idlers)
    wait(play, hours=4, but=["Cas"])
    wait(play, hours=5, but=["Cas"])
    assert (prodded(), alerts(play), play.deaths) == (prods, 0, [])


def test_an_idler_is_eliminated_in_public_and_the_dead_are_left_alone(clock):
    play = town(clock, "eliminate")
    wait(play, hours=4, but=["Cas"])
    wait(play, hours=2, but=["Cas"])
    assert play.deaths == [("Cas", "removed")]
    assert "no post after a prod" in play.latest_post.facts
    assert play.latest_post.source == "A house rule has been applied."
    notifications = play.client("Leader").get("/notifications/").text
    assert "A player was removed for not posting" in notifications
    assert "A deadline is near" not in notifications
    assert "Cas was removed for not posting" in Leader(play).reads()
    wait(play, hours=4, but=[])
    assert prodded() == ["Cas"]


def test_an_elimination_can_end_the_game(clock):
    play = town(clock, "eliminate")
    wait(play, hours=4, but=["Anna", "Cas"])
    wait(play, hours=2, but=["Anna", "Cas"])
    assert play.game.status == "finished"
    facts = play.latest_post.facts
    assert facts.index("was removed from the game.") < facts.index("Reason: no post") < facts.index("have won")
    assert "leader" not in facts


def test_when_many_fall_silent_at_once_the_leader_decides(clock):
    play = town(clock, "eliminate", hold_if_missing_at_least=3)
    wait(play, hours=4)
    wait(play, hours=2)
    assert (play.deaths, alerts(play)) == ([], 1)


def test_a_late_prod_still_leaves_the_whole_time_to_answer(clock):
    play = town(clock, "eliminate")
    wait(play, hours=8, but=["Cas"])
    wait(play, hours=1, minutes=59)
    assert (prodded(), play.deaths) == (["Cas"], [])


def test_nights_and_days_off_do_not_count(clock):
    play = town(clock, prod=23)
    for _step in range(4):
        play.reach_deadline()
        chase_idlers()
    assert (timezone.now().date(), prodded()) == (date(2027, 3, 4), [])
    wait(play, minutes=59)
    assert prodded() == []
    wait(play, minutes=2, but=["Cas"])
    assert prodded() == ["Cas"]


def test_a_day_off_within_a_day_does_not_count(clock):
    play = town(clock, prod=39)  # By Tuesday's end there have been 38 hours.
    Leader(play).rules("deadline", deadline="2027-03-05T12:00")
    wait(play, hours=62, minutes=59)
    assert prodded() == []
    wait(play, minutes=1, but=["Cas"])
    assert prodded() == ["Cas"]


def test_a_night_with_an_open_thread_does_not_count(weerwolven):
    house = {"idlers": "prod", "prod_after_hours": 14}
    play = weerwolven(["Cas", "Dina", "Eef", "Finn", "Gijs"], Anna="wolf", house_rules=house)
    play.finish_phase(Cas="Dina")
    wait(play, hours=20)
    assert (play.context.view().phase.is_day, prodded()) == (False, [])
    play.finish_phase()
    wait(play, hours=5, but=["Cas"])
    assert prodded() == ["Cas"]


def test_a_pause_does_not_count(clock):
    play = town(clock)
    wait(play, hours=3)
    Leader(play).rules("pause")
    wait(play, hours=20)
    Leader(play).rules("resume", deadline="2027-03-02T20:00")
    wait(play, minutes=59)
    assert prodded() == []
    wait(play, minutes=1, but=["Cas"])
    assert prodded() == ["Cas"]


def test_a_hold_does_not_count(clock):
    play = town(clock, prod=12, hold_if_missing_at_least=3)
    play.reach_deadline()
    assert play.game.clock == "held"
    play.reach_deadline()
    wait(play, minutes=59)
    assert prodded() == []
    wait(play, minutes=1, but=["Cas"])
    assert prodded() == ["Cas"]


def test_an_outage_does_not_count_and_nor_does_time_whose_posts_may_still_be_queued(clock):
    play = town(clock)
    at = [timezone.now() + timedelta(hours=hours) for hours in range(8)]
    Uptime.objects.create(id=uuid4(), since=at[0], seen_at=at[1], settled_until=at[1])
    back = Uptime.objects.create(id=uuid4(), since=at[4], seen_at=at[7], settled_until=at[7] - timedelta(seconds=5))
    wait(play, hours=7, but=["Cas"])
    assert prodded() == []
    Uptime.objects.filter(pk=back.pk).update(settled_until=at[7])
    chase_idlers()
    assert prodded() == ["Cas"]


def test_the_time_for_which_a_player_was_wrongly_dead_does_not_count(clock):
    play = town(clock, "eliminate")
    play.reach_deadline()
    play.answer(Anna="Cas")
    play.reach_deadline()
    play.wait(hours=6)
    Leader(play).rules("retract")
    play.answer(Anna="Dina")
    play.reach_deadline()
    assert play.deaths == [("Dina", "killed")]
    wait(play, hours=1, but=["Cas"])
    assert prodded() == []


def test_a_player_who_has_used_up_his_posts_is_no_idler(clock):
    play = town(clock, cap=1)
    play.say("Cas", "My one post")
    wait(play, hours=9)
    play.reach_deadline()
    play.reach_deadline()
    wait(play, hours=3, minutes=58)
    assert "Cas" not in prodded()
    wait(play, minutes=3)
    assert "Cas" in prodded()


def test_a_bot_is_no_idler(clock):
    play = town(clock)
    Persona.objects.filter(pk=(bot := play.player("Cas")).persona_id).update(kind="bot", account=None)
    wait(play, hours=4, but=["Cas"])
    bot.refresh_from_db()
    assert bot.prods == 0


@pytest.mark.parametrize(
    ("ruleset", "roles", "centre"),
    [
        ("weerwolven", ["wolf", *["villager"] * 5], ()),
        ("one-night", ["wolf", *["villager"] * 3], ("wolf", "seer", "tanner")),
        ("composed", ["mafia", *["town"] * 5], ()),
    ],
)
def test_every_ruleset_can_eliminate_an_idler(clock, ruleset, roles, centre):
    house = {"idlers": "eliminate", "prod_after_hours": 1, "hours_after_prod": 1}
    play = Play(clock, ruleset, dict(zip(ROLES, roles, strict=False)), centre=centre, house_rules=house)
    if not play.context.view().phase.is_day:
        play.reach_deadline()
    wait(play, hours=1, but=["Cas"])
    wait(play, hours=1, but=["Cas"])
    assert play.deaths == [("Cas", "removed")]


def test_whoever_is_away_is_shown_as_such_and_is_not_prodded_until_he_is_back(clock):
    play = town(clock, "eliminate")
    wait(play, hours=4, but=["Cas"])
    go_away(play, "Cas", "2027-03-01")
    assert "away until Mon 1 Mar" in play.page(None)
    assert "Cas · away until Mon 1 Mar" in Leader(play).reads()
    wait(play, hours=6, but=["Cas"])
    play.reach_deadline()
    play.reach_deadline()
    wait(play, hours=3, but=["Cas"])
    assert (prodded(), play.deaths) == (["Cas"], [])
    assert "away until" not in play.page(None)
    wait(play, hours=1)
    assert prodded() == ["Cas", "Cas"]


def test_the_desk_shows_who_answered_a_prod_by_going_away_and_never_posted(clock):
    play = town(clock)
    wait(play, hours=4, but=["Cas"])
    go_away(play, "Cas", "2027-03-09")
    play.wait(minutes=1)
    play.client("Cas").post(play.url("games:away"), {"back": "1"})
    assert "Cas · back, but no post since the prod Prods: 1 Replace" in Leader(play).reads()
    play.say("Cas", "Here I am")
    assert "Cas · back again" in Leader(play).reads()


def test_a_player_can_come_back_early_and_saying_so_again_gains_him_nothing(clock):
    play = town(clock)
    go_away(play, "Cas", "2027-03-09")
    for _twice in range(2):
        play.client("Cas").post(play.url("games:away"), {"back": "1"})
        assert "away until" not in play.page(None)
        wait(play, hours=2, but=["Cas"])
    assert prodded() == ["Cas"]


@pytest.mark.parametrize("typed", ["2027-02-28", "2027-03-16", "9999-12-31", "soon"])
def test_a_day_that_will_not_do_is_asked_back(clock, typed):
    play = town(clock)
    page = go_away(play, "Cas", typed).text
    assert f'value="{typed}"' in page
    assert "errorlist" in page
    assert play.player("Cas").excused_until is None


def test_the_dead_are_not_away(clock):
    play = town(clock)
    go_away(play, "Cas", "2027-03-09")
    Leader(play).rules("remove", seat=play.player("Cas").seat)
    assert "away until" not in play.page("Cas") + Leader(play).reads()
    assert "Only the living" in text_of(go_away(play, "Cas", "2027-03-10"))


def test_being_away_under_an_alias_shows_nothing_of_the_account(clock):
    member("Cas", time_zone="Pacific/Auckland")
    hidden = town(clock, is_anonymous=True, aliases=["Oak", "Elm", "Ash", "Fir", "Yew", "Birch", "Pine"])
    named = town(clock)
    for name in ("Cas", "Dina"):
        go_away(hidden, name, "2027-03-03")
    assert hidden.player("Cas").excused_until == hidden.player("Dina").excused_until
    assert hidden.page(None).count("away until Wed 3 Mar") == 2
    assert "away until" not in named.page(None)
    assert not away.is_away(named.player("Cas"))


@pytest.mark.parametrize(
    ("idlers", "deaths"),
    [("no_vote", [("Cas", "silent"), ("Dina", "no_vote")]), ("silent", [("Cas", "silent")]), ("stay", [])],
)
def test_whom_a_mafia_dusk_eliminates_is_the_leaders_choice(clock, idlers, deaths):
    play = Play(clock, "mafia", ROLES, options={"start": "day", "idlers": idlers})
    play.say("Dina", "I cannot decide")
    play.say("Gijs", "[color=blue]Eef[/color]")
    for name in ("Anna", "Bert", "Eef", "Finn"):
        play.say(name, "[color=blue]Gijs[/color]")
    play.reach_deadline()
    assert play.deaths == [("Gijs", "hanged"), *deaths]
