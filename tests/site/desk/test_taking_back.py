"""A result or a deadline that is taken back, and all that it touches."""

from datetime import timedelta

import pytest
from django.utils import timezone

from forum import actions as forum
from tests.play import member
from tests.site.desk.leader import Leader, text_of
from werewolf.games.pages.panels import seat_card
from werewolf.games.signup import signups

VILLAGERS = ["Dina", "Eef", "Finn", "Gijs", "Hein", "Ida"]


def card(play, name):
    return seat_card(play.context, play.player(name)).known


def misses(play, name):
    seat = play.player(name).seat
    return play.context.view(seat).misses.get(seat, ())


@pytest.fixture
def in_love(weerwolven):
    play = weerwolven(VILLAGERS, Anna="wolf", Bert="wolf", Cas="cupid")
    play.finish_phase(Cas="I couple Dina and Eef")
    forum.reply(member("Dina"), play.room("lovers"), "Meet me at the mill")
    return play


def test_lovers_who_are_coupled_again_get_their_room_and_their_card_back(in_love):
    play, nest = in_love, in_love.room("lovers")
    Leader(play).rules("retract")
    assert "Taken back: You and Eef are lovers" in play.told("Dina")
    play.finish_phase()
    assert play.room("lovers") == nest
    assert "Meet me at the mill" in play.page("Eef", nest)
    assert [line[:22] for line in card(play, "Dina")] == ["You and Eef are lovers"]


def test_a_changed_couple_is_marked_on_the_cards_and_its_room_is_kept_for_the_end(in_love):
    play, nest = in_love, in_love.room("lovers")
    Leader(play).rules("retract")
    play.finish_phase(Cas="I couple Eef and Finn")
    assert ["Taken back" in line for line in card(play, "Dina")] == [True]
    assert ["Taken back" in line for line in card(play, "Eef")] == [True, False]
    sides = [seat_card(play.context, play.player(name)).side for name in ("Dina", "Eef")]
    assert sides == ["the village", "the lovers"]
    assert play.client("Finn").get(nest.get_absolute_url()).status_code == 404
    Leader(play).rules("cancel")
    export = b"".join(play.client(None).get(play.url("archive:html_export")).streaming_content).decode()
    assert "Meet me at the mill" in export
    assert "(Dina and Eef; taken back)" in export


def test_an_apprentice_is_told_that_her_promotion_is_undone(weerwolven):
    play = weerwolven(VILLAGERS, Anna="wolf", Bert="seer", Cas="apprentice")
    play.finish_phase(Dina="Bert")
    Leader(play).rules("retract")
    assert "Taken back: You take over a role" in play.told("Cas")
    assert "Taken back" not in play.told("Dina").replace("Taken back: You missed", "")


def test_a_robber_who_robs_again_has_one_stolen_card(one_night):
    play = one_night(["Dina"], Anna="wolf", Bert="robber")
    play.finish_phase(Bert="Anna")
    Leader(play).rules("retract")
    play.finish_phase(Bert="Dina")
    assert card(play, "Bert") == ("↩️ Taken back: The card you took: werewolf.", "The card you took: villager.")


def test_answers_for_the_next_round_count_again_or_lapse_without_a_miss(weerwolven):
    play = weerwolven(VILLAGERS, Anna="wolf", Bert="seer")
    play.finish_phase(Bert="Dina")
    play.answer(Anna="Eef", Bert="Finn")
    Leader(play).rules("retract")
    assert "Set aside" in play.told("Anna")
    play.finish_phase(Bert="Finn")
    assert "no longer counts" in play.told("Bert")
    play.finish_phase()
    assert play.deaths == [("Finn", "hanged"), ("Eef", "eaten")]
    assert misses(play, "Anna") == misses(play, "Bert") == ()


def test_public_votes_of_a_day_that_was_taken_back_are_listed_and_eliminate_nobody(mafia):
    play = mafia(VILLAGERS, Anna="mafioso")
    play.finish_phase(Anna="Ida")
    for name, target in {"Anna": "Eef", "Dina": "Eef", "Eef": "Anna", "Finn": "Hein", "Gijs": "Eef"}.items():
        play.say(name, f"[color=blue]{target}[/color]")
    Leader(play).rules("retract")
    play.finish_phase(Anna="Hein")
    assert "Dina votes for Eef" in play.latest_post.facts
    play.say("Ida", "[color=blue]Eef[/color]")
    play.finish_phase()
    assert play.deaths == [("Hein", "killed"), ("Eef", "hanged")]


def test_the_thread_marks_the_withdrawn_story_and_heads_the_reopened_round(weerwolven):
    play = weerwolven(VILLAGERS, Anna="wolf", Bert="seer")
    play.finish_phase()
    play.finish_phase(Anna="Eef", Bert="Anna")
    story = play.latest_post
    assert "Bert learns the role of Anna" in Leader(play).rules("retract").partition("a second secret")[2]
    marked = play.game.thread.posts.filter(facts__contains="no longer holds")
    assert list(marked) == [story]
    assert play.game.thread.sections[play.latest_post.section - 1]["title"] == "Eating round 1, reopened"


@pytest.mark.parametrize("pauses", [False, True])
def test_more_time_in_the_gap_reopens_the_vote(weerwolven, pauses):
    play = weerwolven(VILLAGERS, Anna="wolf")
    play.answer(Dina="Eef")
    play.reach_deadline()
    later = f"{timezone.now() + timedelta(hours=3):%Y-%m-%dT%H:%M}"
    Leader(play).rules(*["pause"] if pauses else ["deadline"], **{} if pauses else {"deadline": later})
    assert play.game.clock == ("paused" if pauses else "ticking")
    play.answer(Finn="Gijs", Hein="Gijs")
    if pauses:
        Leader(play).rules("resume", deadline=later)
    play.finish_phase()
    assert (play.deaths, misses(play, "Finn"), misses(play, "Dina")) == ([("Gijs", "hanged")], (), ())


def test_the_leader_can_move_only_the_result(weerwolven):
    play = weerwolven(VILLAGERS, Anna="wolf")
    play.reach_deadline()
    page = Leader(play).rules("deadline", deadline="2027-03-03T12:00", only_result="on")
    assert "The vote stays closed" in page
    assert "Not counted" in play.write("Dina", "Eef")


def test_receipts_and_stories_give_times_in_each_readers_zone(weerwolven):
    member("Dina", time_zone="America/New_York")
    member("Eef", time_zone="Asia/Tokyo")
    play = weerwolven(VILLAGERS, Anna="wolf")
    play.answer(Dina="Eef")
    assert "change it until Monday 1 March, 14:30 (EST)" in play.page("Dina", play.player("Dina").thread)
    assert "lasts until Tuesday 2 March, 04:30 (JST)" in play.page("Eef")
    play.say("Eef", "See you at 2027-03-01 20:30 (UTC+01:00)")
    assert "See you at 2027-03-01 20:30 (UTC+01:00)" in play.page("Dina")


def test_a_choice_that_was_changed_is_not_told_as_something_that_happened(one_night):
    play = one_night(["Dina", "Eef"], Anna="wolf", Bert="seer")
    play.answer(Bert="Dina")
    play.answer(Bert="Eef")
    play.finish_phase(Bert="1 and 2")
    assert "look at the card of" not in text_of(play.client("Bert").get(play.url("games:seat")))
    Leader(play).rules("enter_answer", question="2:vote", target_1=0)
    play.finish_phase()
    replay = text_of(play.client(None).get(play.url("archive:replay")))
    assert replay.replace("were changed later", "").count("changed later") == 2
    assert "Dina votes for Anna" in replay.partition("Every vote, in the order")[2]


def test_a_closed_thread_names_the_date_on_which_it_opens(mafia):
    play = mafia(VILLAGERS, Anna="mafioso")
    assert "You can post again from Tuesday 2 March" in play.page("Dina")


def test_nobody_is_seated_between_a_deadline_and_its_close(mafia):
    play = mafia(VILLAGERS, Anna="mafioso")
    signups.sign_up(play.id, member("Rosa"), "reserve")
    play.finish_phase()
    play.wait(days=5)
    assert play.game.clock == "held"
    page, fields = Leader(play).previews("replace", seat=1, reserve="Rosa")
    assert ("First give more time" in page, fields["seen"]) == (True, "")
