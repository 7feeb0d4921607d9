from datetime import timedelta

import pytest
from django.db import transaction

import game_core
from forum import actions as forum
from forum.actions.editing import edit
from forum.models import Thread
from forum.policy import NotAllowed
from tests.play import member
from werewolf.games.conduct import house_rules
from werewolf.games.context import lock_game
from werewolf.games.models import Series, UnresolvedMessage
from werewolf.games.pages.tally import tally_of
from werewolf.games.results import progress

CITIZENS = ["Bodo", "Cora", "Dirk", "Elke", "Falk"]


@pytest.fixture
def day(mafia):
    return mafia(CITIZENS, Anke="mafioso", options={"start": "day"})


def blue(name):
    return f"[color=blue]{name}[/color]"


def red(name):
    return f"[color=red]{name}[/color]"


def tally(play):
    rows = tally_of(play.context, play.context.view()).rows
    return {name: [vote.voter for vote in votes] for name, votes, _weight in rows}


def test_a_blue_vote_can_be_changed_once_and_says_so_under_the_post(day):
    assert "can be changed once" in day.say("Bodo", blue("Cora")).facts
    assert "unchanged" in day.say("Bodo", blue("Cora")).facts
    assert day.say("Bodo", blue("Dirk")).facts == "Final vote: Dirk"
    with pytest.raises(NotAllowed, match="already final"):
        day.say("Bodo", red("Dirk"))
    assert tally(day) == {"Dirk": ["Bodo"]}


@pytest.mark.parametrize(
    ("text", "why"),
    [
        (blue("Cora") + red("Dirk"), "Cora or Dirk"),
        (red("Nobody I know"), "for votes only"),
        (blue("Bodo"), "yourself"),
    ],
)
def test_colour_that_is_not_one_legal_vote_comes_back_and_uses_up_nothing(day, text, why):
    day.say("Bodo", blue("Elke"))
    with pytest.raises(NotAllowed, match=why):
        day.say("Bodo", text)
    assert tally(day) == {"Elke": ["Bodo"]}
    assert day.say("Bodo", blue("Falk")).is_vote


def test_a_quoted_vote_is_not_the_quoters(day):
    assert not day.say("Bodo", f"[quote][quote]{red('Cora')}[/quote][/quote] Bold.").is_vote
    assert tally(day) == {}


def test_the_preview_says_how_a_post_will_count_and_counts_nothing(day):
    response = day.client("Bodo").post("/compose/preview/", {"text": red("Cora"), "reply_to": day.game.thread_id})
    assert "Final vote: Cora" in response.content.decode()
    assert tally(day) == {}


def test_votes_count_through_21_00_59_and_posts_through_21_01_59(day):
    dusk = day.game.deadline
    day.clock.move_to(dusk + timedelta(minutes=2))
    assert day.say("Bodo", blue("Cora"), arrived_at=dusk + timedelta(seconds=59.9)).is_vote
    late = day.say("Cora", blue("Bodo"), arrived_at=dusk + timedelta(seconds=60))
    assert (late.is_vote, "does not count" in late.facts) == (False, True)
    day.say("Dirk", "Phew", arrived_at=dusk + timedelta(seconds=119.9))
    with pytest.raises(NotAllowed, match="closed"):
        day.say("Elke", "Wait", arrived_at=dusk + timedelta(seconds=120))
    day.reach_deadline()
    assert dict(day.deaths) == {
        "Cora": "hanged",
        "Anke": "silent",
        "Dirk": "no_vote",
        "Elke": "silent",
        "Falk": "silent",
    }


def test_a_vote_that_came_in_time_but_found_the_night_goes_to_the_leader(day):
    in_time = day.game.deadline
    for name in ["Anke", *CITIZENS[:-1]]:
        day.say(name, blue("Falk"))
    day.reach_deadline()
    with pytest.raises(NotAllowed, match="closed"):
        day.say("Bodo", red("Cora"), arrived_at=in_time, fields={"step": "1"})
    assert UnresolvedMessage.objects.get().suggestions == [["vote", [2]]]


def test_the_tally_links_each_vote_and_can_be_seen_as_of_any_post(day):
    first = day.say("Bodo", blue("Cora"))
    chatter = day.say("Cora", "Who, me?")
    second = day.say("Bodo", blue("Dirk"))
    assert f'href="/p/{second.pk}/" class="final"' in day.page(None)
    then = day.client(None).get(f"/p/{chatter.pk}/tally/").context["tally"]
    assert (then.rows, then.owe_vote) == ((("Cora", (("Bodo", "Cora", False, first.pk),), 1),), ("Cora",))
    ((_title, _tally, tracks, votes),) = day.client(None).get(day.url("games:votes")).context["days"]
    assert ([(track.name, track.votes) for track in tracks], len(votes)) == ([("Dirk", 1), ("Cora", 0)], 2)


def test_votes_that_count_again_after_a_retraction_are_shown_once(day):
    for name in ["Anke", *CITIZENS[:-1]]:
        day.say(name, blue("Falk"))
    day.say("Falk", blue("Anke"))
    day.finish_phase()
    day.finish_phase()
    day.say("Bodo", blue("Cora"))
    with transaction.atomic():
        context = lock_game(day.id)
        progress.advance(context, game_core.retract(context.log), reason="A slip")
    day.finish_phase()
    days = day.client(None).get(day.url("games:votes")).context["days"]
    assert [len(votes) for _title, _tally, _tracks, votes in days] == [1, 6]


def test_a_vote_is_neither_edited_nor_edited_in(day):
    vote, chatter = day.say("Bodo", blue("Cora")), day.say("Bodo", "Hmm")
    for post, text in [(vote, "Never mind"), (chatter, blue("Dirk"))]:
        with pytest.raises(NotAllowed, match="cannot be edited"):
            edit(member("Bodo"), post, text)
    edit(member("Bodo"), chatter, "Hmmm")


def test_a_vote_by_private_message_is_sent_to_the_thread(day):
    assert "only in the game thread" in day.write("Bodo", "I vote for Cora")


def test_the_night_ban_covers_other_threads_until_the_next_morning_even_before_a_day_off(mafia, clock):
    clock.shift(timedelta(days=1))  # Tuesday
    play = mafia(CITIZENS, Anke="mafioso")
    cafe = forum.create_thread(Thread.Kind.TOPIC, "Café", play.game.board)
    with pytest.raises(NotAllowed, match="It is night"):
        forum.reply(member("Bodo"), cafe, "Anyone awake?")
    forum.reply(member("Anke"), play.room("mafia"), "Bodo?")
    play.wait(hours=13)
    forum.reply(member("Bodo"), cafe, "Good morning")
    with pytest.raises(NotAllowed, match="closed"):
        play.say("Bodo", "Good morning")


def test_names_are_locked_during_the_game(day):
    with pytest.raises(NotAllowed, match="name or signature"):
        house_rules.check_profile_change(member("Bodo"))


def test_an_anonymous_game_restricts_no_account(mafia):
    play = mafia(CITIZENS, Anke="mafioso", is_anonymous=True, aliases=list("UVWXYZ"))
    forum.reply(member("Bodo"), forum.create_thread(Thread.Kind.TOPIC, "Café", play.game.board), "Anyone awake?")
    house_rules.check_profile_change(member("Bodo"))
    house_rules.check_conversation(member("Bodo"), [member("Cora")])
    assert play.game.night_ban_until is None


def test_a_series_carries_the_first_victim_to_the_next_game(mafia):
    series = Series.objects.create(name="Harbour")
    first = mafia(CITIZENS, Anke="mafioso", series=series)
    first.finish_phase(Anke="Bodo")
    first.finish_phase()
    assert first.game.is_over
    second = mafia(CITIZENS, Anke="mafioso", series=series)
    assert "first victim of the previous game" in second.write("Anke", "Bodo")
