"""A dawn that the leader has ruled on, and then takes back."""

import pytest

from tests.play import Play
from tests.site.composed.test_night import night_with, rule
from tests.site.composed.test_own_roles_in_mafia import ROLES, VIGILANTE
from tests.site.desk.leader import Leader


def publish(play):
    rule(play, "publish", moment=play.context.view().step.serial)


@pytest.fixture(params=["composed", "mafia"])
def taken_back(request, db, clock):
    if request.param == "mafia":
        play = Play(clock, "mafia", ROLES, custom_roles=[VIGILANTE], options={"review": True})
    else:
        play = night_with(clock, Bert="town manual:1")
    play.answer(Ann="Dirk")
    play.reach_deadline()
    rule(play, "cancel_action", "Ann", key="kill")
    rule(play, "add_death", "Eva")
    rule(play, "add_result", "Bert", text="A hit.")
    publish(play)
    assert [name for name, _cause in play.deaths] == ["Eva"]
    Leader(play).rules("retract")
    assert play.deaths == []
    if not play.context.is_under_review:
        play.reach_deadline()
    return play


def test_the_rulings_still_stand(taken_back):
    publish(taken_back)
    assert [name for name, _cause in taken_back.deaths] == ["Eva"]
    assert taken_back.player("Bert").thread.posts.latest("number").source.endswith("“A hit.”")


def test_the_rulings_can_be_undone_and_the_cancelled_kill_comes_back(taken_back):
    rule(taken_back, "undo_add_death", "Eva")
    rule(taken_back, "undo_cancel_action", "Ann", key="kill")
    publish(taken_back)
    assert taken_back.deaths == [("Dirk", "killed")]
