from datetime import timedelta

import pytest

from game_core import LEADER
from tests.site.desk.leader import Leader
from werewolf.games.answers.private_messages import leave_order
from werewolf.games.models import UnresolvedMessage

CAS, GUS, FAY = 2, 6, 5


def unresolved(game, name, text, **options):
    game.write(name, text, **options)
    sent = UnresolvedMessage.objects.get(post__source=text)
    game.clock.shift(timedelta(minutes=1))
    return sent


def enter(game, unresolved, target, ask="hang"):
    return Leader(game).posts("unresolved_message", unresolved.pk, ask=ask, target=target)


def votes(game):
    return {vote.seat: vote.targets[0] for vote in game.context.view(LEADER).votes}


def test_one_tap_enters_the_vote_with_the_time_of_its_message(game):
    unclear = unresolved(game, "Cas", "Gus or Fay")
    leader = Leader(game)
    [waiting] = leader.client.get(leader.url("desk")).context["unresolved_messages"]
    assert {choice.targets for choice, _label in waiting.suggestions} == {(GUS,), (FAY,)}
    assert "Gus or Fay" not in enter(game, unclear, GUS)
    assert votes(game) == {CAS: GUS}
    assert game.game.log.last().at == unclear.sent_at
    assert "The leader entered this" in game.told("Cas")
    assert "dealt with already" in enter(game, unclear, FAY)


def test_a_message_from_before_the_deadline_counts_in_the_gap(game):
    message = unresolved(game, "Cas", "The tall one, you know who")
    game.reach_deadline()
    enter(game, message, GUS)
    game.reach_deadline()
    assert game.deaths == [("Gus", "hanged")]
    assert CAS not in game.context.view(LEADER).misses


@pytest.mark.parametrize("closed", [True, False])
def test_a_message_from_after_the_cutoff_is_not_passed_off_as_in_time(game, closed):
    game.clock.move_to(game.game.deadline + timedelta(seconds=1))
    if closed:
        game.reach_deadline()
    assert "sent after the deadline" in enter(game, unresolved(game, "Cas", "The tall one"), GUS)
    assert votes(game) == {}
    assert UnresolvedMessage.objects.filter(is_handled=False).exists()


def test_a_vote_that_the_close_overtook_counts(game):
    arrived = game.game.deadline - timedelta(seconds=1)
    game.reach_deadline()
    overtaken = unresolved(game, "Cas", "Gus", arrived_at=arrived)
    assert "in time, but not counted" in Leader(game).reads()
    enter(game, overtaken, GUS)
    assert votes(game) == {CAS: GUS}


def test_a_message_overrides_an_earlier_answer_but_not_a_later_one(game):
    first = unresolved(game, "Cas", "The tall one")
    game.answer(Cas="Fay")
    game.clock.shift(timedelta(minutes=1))
    assert "A later answer stands" in enter(game, first, GUS)
    assert votes(game) == {CAS: FAY}
    enter(game, unresolved(game, "Cas", "No, the tall one after all"), GUS)
    assert votes(game) == {CAS: GUS}


@pytest.mark.parametrize("order", [(0, 1), (1, 0)])
def test_of_two_messages_the_later_wins_in_whichever_order_they_are_entered(game, order):
    meant = [(unresolved(game, "Cas", "The tall one"), GUS), (unresolved(game, "Cas", "The short one"), FAY)]
    for place in order:
        enter(game, *meant[place])
    assert votes(game) == {CAS: FAY}


def test_a_message_cannot_vote_in_a_later_round(game):
    old = unresolved(game, "Cas", "Gus or Fay")
    game.finish_phase()
    game.finish_phase()
    assert "whose result is out" in enter(game, old, GUS)
    assert votes(game) == {}


@pytest.mark.parametrize("fields", [{}, {"ask": "hang", "target": "x"}, {"ask": "hang", "target": 99}, {"miss": 7}])
def test_a_senseless_tap_changes_nothing(game, fields):
    message = unresolved(game, "Cas", "Hello")
    assert "Hello" in Leader(game).posts("unresolved_message", message.pk, **fields)
    assert votes(game) == {}


def test_one_tap_accepts_an_excuse(game):
    game.finish_phase()
    excuse = unresolved(game, "Cas", "Sorry, I was ill and forgot to vote")
    leader = Leader(game)
    assert "Excuse the missed round" in leader.reads()
    leader.posts("unresolved_message", excuse.pk, miss=1)
    assert CAS not in game.context.view(LEADER).misses
    assert game.game.rulings.get().kind == "strike_miss"


def test_a_message_is_put_away_only_by_a_leader_of_its_own_game(game, mafia):
    message = unresolved(game, "Cas", "Nice story!")
    other = mafia(["B", "C", "D", "E", "F"], Zed="mafioso")
    Leader(other).posts("unresolved_message", message.pk, dismiss="")
    assert "Nice story!" in Leader(game).reads()
    assert "Nice story!" not in Leader(game).posts("unresolved_message", message.pk, dismiss="")


def test_the_night_choice_of_a_leaders_own_role_is_collected_and_answered_in_private(mafia):
    tracker = {"id": "custom_1", "name": "tracker", "side": "citizens", "text": "You follow.", "night_choice": True}
    game = mafia(["Cas", "Dina", "Eva", "Fay"], Anna="mafioso", Bram="custom_1", custom_roles=[tracker])
    game.finish_phase(Bram="Anna")
    leader, public = Leader(game), game.game.thread.post_count
    assert "Bram (Tracker) → Anna" in leader.reads()
    assert "Write something" in leader.posts("private_answer", seat=1, text=" ")
    for _click in range(2):
        page = leader.posts("private_answer", seat=1, text="She stayed at home.", token="once")
    assert "to resolve Answered" in page
    assert game.told("Bram").count("She stayed at home.") == game.game.rulings.count() == 1
    assert game.game.thread.post_count == public


@pytest.mark.parametrize("by_button", [False, True])
def test_a_question_about_a_standing_order_leaves_the_desk_when_the_order_is_left(weerwolven, by_button):
    game = weerwolven(["Cas", "Gus", "Fay", "Eef"], Anna="wolf", Hein="hunter")
    unresolved(game, "Hein", "shoot Fay")
    if by_button:
        leave_order(game.id, game.users["Hein"], "shoot", [game.player("Fay").seat])
    else:
        game.answer(Hein="yes")
    assert "shoot Fay" not in Leader(game).reads()


def test_an_unclear_change_of_vote_stays_on_the_desk_when_another_question_is_answered(weerwolven):
    game = weerwolven(["Cas", "Gus", "Fay", "Eef"], Anna="wolf", Hein="cupid")
    game.answer(Hein="vote Cas")
    unresolved(game, "Hein", "vote Gus or Fay")
    game.answer(Hein="couple Cas and Eef")
    assert "vote Gus or Fay" in Leader(game).reads()
    game.answer(Hein="vote Gus")
    assert "vote Gus or Fay" not in Leader(game).reads()
