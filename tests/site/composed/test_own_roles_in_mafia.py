"""German Mafia borrows the review of composed games."""

import pytest

from tests.play import Play
from tests.site.composed.test_night import rule
from werewolf.desk.own_roles import night_choices

ROLES = {
    "Ann": "mafioso",
    "Bert": "custom_1",
    "Cas": "investigator",
    **dict.fromkeys(("Dirk", "Eva", "Fay"), "citizen"),
}
VIGILANTE = {"id": "custom_1", "side": "citizens", "name": "vigilante", "text": "You shoot.", "night_choice": True}


def test_a_block_a_shot_and_a_result_come_out_in_one_dawn(db, clock):
    play = Play(clock, "mafia", ROLES, custom_roles=[VIGILANTE], options={"review": True})
    play.answer(Ann="Dirk", Bert="Eva", Cas="Ann")
    play.reach_deadline()
    assert play.deaths == []
    assert "You shoot." in rule(play, "cancel_action", "Cas", key="investigate")
    rule(play, "add_death", "Eva")
    rule(play, "add_result", "Bert", text="A hit.")
    rule(play, "open_room", "Cas", "Fay")
    rule(play, "publish", moment=play.context.view().step.serial)
    assert play.deaths == [("Dirk", "killed"), ("Eva", "found_dead")]
    assert "Eva (citizen) did not survive the night." in play.latest_post.facts
    assert "Your investigation shows" not in play.told("Cas")
    assert "A private room is open to: Cas and Fay." in play.told("Cas")
    assert play.player("Bert").thread.posts.latest("number").source.endswith("“A hit.”")


@pytest.fixture
def review(db, clock):
    play = Play(clock, "mafia", ROLES, custom_roles=[VIGILANTE], options={"review": True})
    play.answer(Ann="Dirk", Bert="Eva")
    play.reach_deadline()
    return play


def test_the_leader_is_warned_that_the_dying_get_no_result(review):
    assert "will not be delivered" not in rule(review, "add_result", "Eva", text="You hear steps.")
    assert "will not be delivered" in rule(review, "add_death", "Eva")
    assert "will not be delivered" not in rule(review, "undo_add_death", "Eva")


def test_the_review_shows_a_result_as_its_player_will_read_it(review):
    assert "Write the result first." in rule(review, "add_result", "Bert", text=" ")
    page = rule(review, "add_result", "Bert", text="A [b]hit[/b].\r\nWell done.")
    assert "[b]" not in page
    assert "The leader has a result for you. “A hit." in page
    rule(review, "publish", moment=review.context.view().step.serial)
    assert "A [b]hit[/b].\nWell done." in review.told("Bert")


def test_a_cancelled_action_is_struck_through_and_an_opened_room_is_linked(review):
    page = rule(review, "cancel_action", "Ann", key="kill")
    assert "<s>Ann " in page
    assert "withdrawn" not in page
    assert ">Cas and Fay</a>" in rule(review, "open_room", "Cas", "Fay")


@pytest.mark.parametrize(
    ("do", "name", "is_answered"),
    [("add_result", "Bert", True), ("add_death", "Eva", True), ("add_death", "Fay", False)],
)
def test_a_ruling_answers_an_own_roles_choice(review, do, name, is_answered):
    rule(review, do, name, text="A hit.")
    rule(review, "publish", moment=review.context.view().step.serial)
    assert [choice.is_answered for choice in night_choices(review.context, [])] == [is_answered]
