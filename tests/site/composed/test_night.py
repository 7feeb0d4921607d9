import pytest

from game_core import LEADER
from tests.play import Play

CAST = {"Ann": "mafia", "Bert": "town", "Cas": "town", "Dirk": "town", "Eva": "town", "Fay": "town"}


def night_with(clock, **cards):
    return Play(clock, "composed", CAST | cards, options={"start": "night"})


def pick(play, name, ask, *targets, **more):
    seats = [play.player(each).seat for each in targets] or ["nobody"]
    form = {"ask": ask, "target": seats, "step": play.context.view().step.serial, **more}
    play.client(name).post(play.url("games:answer"), form)
    return play.player(name).thread.posts.latest("number").source


def rule(play, do, *names, moment=1, **more):
    form = {"do": do, "seat": [play.player(name).seat for name in names], "moment": moment, **more}
    return play.client("Leader").post(play.url("desk:review"), form, follow=True).content.decode()


def own_page(play, name):
    return play.page(name, play.player(name).thread)


def test_several_asks_stand_together_with_their_uses_and_results_come_at_dawn(db, clock):
    play = night_with(clock, Ann="mafia roleblocker", Bert="town 2-shot cop 1-shot doctor", Cas="town tracker")
    page = own_page(play, "Bert")
    assert ("Uses left: 2" in page, "Uses left: 1" in page, "Doctor: Who do you protect" in page) == (True,) * 3
    assert play.write("Ann", "Dirk").startswith("❓")
    play.answer(Ann="kill Dirk, block Bert", Bert="check Ann", Cas="Ann")
    assert "visited" not in play.told("Cas").split("[/spoiler]")[1]
    play.reach_deadline()
    assert "Cop: You get no result on Ann." in play.told("Bert")
    assert "Night 1 · Tracker: Ann visited: Bert and Dirk." in own_page(play, "Cas")


def test_two_targets_keep_their_order(db, clock):
    play = night_with(clock, Bert="town redirector")
    assert "Fay and Cas" in pick(play, "Bert", "redirector", "Fay", "Cas")
    first, second = own_page(play, "Bert").split('name="target" required')[1:]
    assert ('value="5" selected' in first, 'value="2" selected' in second) == (True, True)


@pytest.mark.parametrize("text", ["nobody", "heal nobody", "I do not heal Cas", "heal Cas?"])
def test_no_typed_message_spends_the_healing_potion_without_a_yes(db, clock, text):
    play = night_with(clock, Bert="town witch")
    play.answer(Ann="Cas")
    play.reach_deadline()
    play.write("Bert", text)
    assert ("heal", 1) not in play.context.view(LEADER).answers


def test_the_witch_hears_the_victim_and_heals_with_one_button(db, clock):
    play = night_with(clock, Bert="town witch")
    play.answer(Ann="Cas")
    play.reach_deadline()
    assert "Tonight's victim: Cas." in play.told("Bert")
    assert pick(play, "Bert", "heal").startswith("✅")
    play.answer(Bert="poison Dirk")
    play.reach_deadline()
    assert play.deaths == [("Dirk", "killed")]


def test_messengers_texts_arrive_as_plain_text_where_a_bus_takes_them(db, clock):
    play = night_with(clock, Ann="mafia messenger", Bert="town messenger", Cas="town bus_driver")
    pick(play, "Ann", "messenger", "Dirk", text="First try")
    pick(play, "Ann", "messenger", "Dirk", text="Trust [b]Fay[/b]")
    pick(play, "Bert", "messenger", "Dirk", text="Beware")
    pick(play, "Cas", "bus_driver", "Dirk", "Eva")
    play.reach_deadline()
    assert play.player("Eva").thread.posts.latest("number").facts == "“Beware”\n“Trust [b]Fay[/b]”"
    assert "Beware" not in own_page(play, "Dirk")


def test_the_leader_rules_on_a_manual_role_and_publishes_one_dawn(db, clock):
    play = night_with(clock, Bert="town 2-target manual:1")
    play.answer(Ann="Cas")
    pick(play, "Bert", "manual", "Ann", "Dirk")
    play.reach_deadline()
    play.wait(hours=5)
    assert "results are waiting for you" in play.client("Leader").get(play.url("desk:desk")).content.decode()
    assert "The leader cancels it." in rule(play, "cancel_action", "Ann", key="kill")
    rule(play, "add_death", "Eva")
    rule(play, "undo_add_death", "Eva")
    rule(play, "add_death", "Dirk")
    for _tap in range(2):
        rule(play, "add_result", "Bert", text="One of them lies.")
    assert "One of them lies." not in own_page(play, "Bert")
    step = play.context.view().step.serial
    rule(play, "publish", moment=step)
    assert play.deaths == [("Dirk", "killed")]
    assert play.player("Bert").thread.posts.latest("number").source.endswith("“One of them lies.”")
    assert "No night is waiting" in rule(play, "publish", moment=step)
    late = rule(play, "add_result", "Bert", text="Too slow")
    assert ("Too late" in late, "Too slow" in late) == (True, True)


def test_the_leader_opens_a_room_for_any_seats_and_nobody_else_reaches_the_page(db, clock):
    play = night_with(clock)
    rule(play, "open_room", "Bert", "Fay")
    room = play.game.rooms.get(key__startswith="room_").thread
    assert set(room.memberships.values_list("persona__name", flat=True)) == {"Bert", "Fay", "Leader"}
    assert "A private room is open to: Bert and Fay." in play.told("Fay")
    for name in ("Bert", "Outsider"):
        assert play.client(name).get(play.url("desk:review")).status_code == 404
        assert play.client(name).post(play.url("desk:review"), {"do": "add_death", "seat": 0}).status_code == 404
