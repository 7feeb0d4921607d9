from datetime import timedelta

import pytest
from django.core import mail

from forum.models import Notification
from werewolf.games.models import UnresolvedMessage

VILLAGERS = ["Dina", "Eef", "Finn", "Marten_B", "Marlen_B"]


@pytest.fixture
def play(weerwolven):
    return weerwolven(VILLAGERS, Anna="wolf", Bert="seer", Cas="hunter")


def test_a_vote_in_ones_own_words_is_counted_and_can_be_changed(play):
    assert "Finn" in play.write("Dina", "Hi! I think I'll vote for finn. Cheers, Dina")
    play.finish_phase(Dina="Not Finn but Eef")
    assert play.deaths == [("Eef", "hanged")]


def test_an_unclear_name_is_asked_back_and_one_tap_settles_it(play):
    assert "Did you mean Marten_B or Marlen_B?" in play.write("Dina", "Marken_B")
    assert "Vote: Marlen_B" in play.page("Dina", play.player("Dina").thread)
    play.client("Dina").post(play.url("games:answer"), {"ask": "hang", "target": 7, "step": 1})
    assert not UnresolvedMessage.objects.filter(is_handled=False).exists()
    play.finish_phase()
    assert play.deaths == [("Marlen_B", "hanged")]


@pytest.mark.parametrize(
    ("sender", "text", "why"),
    [("Dina", "I vote for Dina", "yourself"), ("Anna", "I vote for Dina", "cannot do that right now")],
)
def test_a_refusal_says_why(play, sender, text, why):
    receipt = play.write(sender, text)
    assert "Not counted" in receipt
    assert why in receipt


def test_the_dead_neither_vote_nor_are_voted_for(play):
    play.finish_phase(Dina="Finn")
    assert "already dead" in play.write("Anna", "Finn")
    assert "You are dead" in play.write("Finn", "I vote for Anna")


def test_the_deadline_itself_is_late_and_the_earlier_vote_stands(play):
    deadline = play.game.deadline
    play.clock.move_to(deadline + timedelta(seconds=2))
    assert play.write("Dina", "Eef", arrived_at=deadline - timedelta(microseconds=1)).startswith("✅")
    receipt = play.write("Dina", "Finn", arrived_at=deadline)
    assert "Too late" in receipt
    assert "Eef" in receipt
    play.finish_phase()
    assert play.deaths == [("Eef", "hanged")]


def test_a_vote_that_the_close_overtook_goes_to_the_leader(play):
    in_time = play.game.deadline - timedelta(seconds=1)
    play.reach_deadline()
    assert "passed on to the leader" in play.write("Dina", "Eef", arrived_at=in_time, fields={"step": "1"})
    letter = UnresolvedMessage.objects.get()
    assert (letter.kind, letter.sent_at, letter.suggestions) == ("overtaken", in_time, [["hang", [4]]])


def test_a_form_left_open_overnight_does_not_answer_the_next_question(play):
    play.finish_phase()
    assert "earlier deadline" in play.write("Bert", "Anna", fields={"step": "1"})
    assert play.context.view(1).asks[0].answer is None


def test_a_message_that_is_no_vote_just_reaches_the_leader(play):
    assert "Passed on" in play.write("Dina", "What time is the deadline tonight?")
    assert "Passed on" in play.write("Eef", "Sorry that I missed the vote, I was ill")
    assert sorted(UnresolvedMessage.objects.values_list("kind", flat=True)) == ["excuse", "message"]
    assert Notification.objects.filter(account=play.leader, kind="message").count() == 2


def test_a_counted_vote_does_not_bother_the_leader(play):
    play.answer(Dina="Eef")
    assert not Notification.objects.filter(account=play.leader).exists()


def test_a_seer_who_asks_for_a_role_by_day_has_not_voted(play):
    assert "You cannot do that right now." in play.write("Bert", "I want to inspect Anna")
    assert play.context.view(1).asks[0].answer is None


def test_with_two_questions_open_the_site_asks_which_is_meant(weerwolven):
    play = weerwolven(VILLAGERS, Anna="wolf", Bert="wolf", Cas="cupid")
    assert "Did you mean" in play.write("Cas", "Finn")
    assert play.write("Cas", "Yes").startswith("✅")
    play.finish_phase(Cas="I couple Dina and Eef")
    assert play.deaths == [("Finn", "hanged")]
    assert {row.persona.name for row in play.room("lovers").memberships.all()} == {"Dina", "Eef", "Leader"}
    assert "Eef" in play.told("Dina")


def test_the_pack_breaks_a_tie_in_the_gap_and_its_room_sees_who_did(play):
    play.answer(Dina="Eef", Eef="Finn")
    play.reach_deadline()
    assert "Eef, Finn" in play.told("Anna")
    assert play.deaths == []
    play.finish_phase(Anna="Finn")
    assert play.deaths == [("Finn", "hanged")]
    assert "Finn" in play.room("wolves").posts.latest("number").source


def test_the_hunters_shot_ends_the_wait_at_once(play):
    play.finish_phase(Dina="Cas")
    assert play.context.view().step.pace == "shot"
    play.answer(Cas="Anna")
    assert play.deaths == [("Cas", "hanged"), ("Anna", "shot")]
    assert play.game.status == "finished"


def test_a_standing_order_fires_without_a_wait(play):
    play.client("Cas").post(play.url("games:order"), {"ask": "shoot", "target": 5})
    play.finish_phase(Dina="Cas")
    assert play.deaths == [("Cas", "hanged"), ("Finn", "shot")]


def test_the_apprentice_is_told_of_his_promotion_and_can_use_it(weerwolven):
    play = weerwolven(VILLAGERS, Anna="wolf", Bert="seer", Cas="apprentice")
    play.finish_phase(Dina="Bert")
    assert "take over" in play.told("Cas")
    mail.outbox.clear()
    play.finish_phase(Cas="Anna")
    assert "Anna" in play.told("Cas").splitlines()[-1]
    assert mail.outbox
    assert not any(word in each.body.split("http")[0] for each in mail.outbox for word in ("seer", "wolf"))


def test_the_picker_sends_once_however_often_it_is_tapped(play):
    client, form = play.client("Dina"), {"ask": "hang", "target": 5, "step": 1, "token": "abc"}
    for _ in range(2):
        client.post(play.url("games:answer"), form)
    assert play.player("Dina").thread.posts.filter(style="plain").count() == 1


@pytest.mark.parametrize("form", [{}, {"ask": "hang"}, {"ask": "x", "target": 1}, {"ask": "hang", "target": "99"}])
def test_a_picker_without_a_choice_says_so(play, form):
    assert "Choose first" in play.client("Dina").post(play.url("games:answer"), form, follow=True).content.decode()


def test_a_conversation_with_the_leader_says_that_votes_do_not_count_there(play):
    response = play.client("Dina").post("/inbox/new/", {"to": "Leader", "title": "Hi", "text": "Eef"}, follow=True)
    assert "do not count in this conversation" in response.content.decode()


def test_one_night_reads_cards_names_and_the_hunters_line(one_night):
    play = one_night(["Dina"], Ala="wolf", Bolek="seer", Cela="troublemaker")
    play.finish_phase(Bolek="cards 1 and 3", Cela="swap Ala and Dina")
    assert "tanner" in play.told("Bolek")
    assert "Your vote: Cela" in play.write("Ala", "Cela")
    assert "Did you mean" in play.write("Ala", "Dina")
    play.finish_phase(Ala="I vote for Dina", Bolek="vote Dina")
    assert play.deaths == [("Dina", "hanged")]
    assert play.context.view().winning_side == "village"


def test_a_name_that_was_not_read_as_a_vote_is_one_tap_away(play):
    assert "You named Finn" in play.write("Dina", "Has Finn told you that he is away?")
    assert "Vote: Finn</button>" in play.page("Dina", play.player("Dina").thread)
    play.answer(Dina="Eef")
    assert "Vote: Finn</button>" not in play.page("Dina", play.player("Dina").thread)


def test_a_form_with_numbers_that_are_no_seats_breaks_no_page(play):
    play.finish_phase()
    play.write("Bert", "Hello", fields={"ask": "inspect", "targets": "99,x", "step": "1"})
    assert "Not counted" in play.page("Bert", play.player("Bert").thread)


def test_a_vote_leaves_cupids_unclear_couple_on_the_desk(weerwolven):
    play = weerwolven(VILLAGERS, Anna="wolf", Bert="wolf", Cas="cupid")
    assert "❓" in play.write("Cas", "I couple Dina and Marken_B")
    play.answer(Cas="I vote for Finn")
    assert UnresolvedMessage.objects.filter(is_handled=False).count() == 1


def test_a_pick_after_the_session_has_ended_says_that_nothing_was_sent(play):
    response = play.client(None).post(play.url("games:answer"), {"ask": "hang", "target": 5}, follow=True)
    assert "nothing was sent" in response.text
    assert response.redirect_chain[0][0].endswith(play.url("games:answer"))
