"""German Mafia borrows the review of composed games."""

from tests.play import Play
from tests.site.composed.test_night import rule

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
