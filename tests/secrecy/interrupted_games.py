"""Twin games that do not run their plain course, seen by others than the villagers."""

from unittest import mock

from forum import actions as forum
from tests.secrecy import intrigue
from tests.secrecy.games import Moment
from tests.secrecy.twin import (
    DEAD,
    LEAVER,
    MODERATOR,
    NEWCOMER,
    OUTSIDER,
    SECRET,
    SEER,
    SPECTATOR,
    STAFF,
    VILLAGER,
    Twin,
)
from werewolf.games.threads import rooms


def stepping_in(clock, is_busy):
    """The closer fails, the game is held, a result is taken back, and two seats change hands."""
    roles = {
        SEER: "seer",
        "Anna": ("wolf", "witch"),
        LEAVER: "wizard",
        "Bram": ("villager", "wolf"),
        "Cas": ("witch", "villager"),
        DEAD: "villager",
        "Eva": "villager",
        "Finn": "villager",
    }
    twin = Twin(clock, is_busy, "weerwolven", roles, viewers=(SEER, LEAVER, OUTSIDER, STAFF, SPECTATOR, NEWCOMER))
    wolf, witch = twin.holders("wolf", "witch")
    twin.open_game()
    twin.own[SPECTATOR]["thread_id"]["spectators"] = rooms.watch(twin.id, twin.users[SPECTATOR]).pk
    twin.chat()
    twin.answer(Sara="Dirk", Lou="Dirk")
    twin.answer_unseen([], [("Cas", "Sara"), (witch, "Dirk"), ("Eva", "Dirk")])
    intrigue.sealed_reports(twin, wolf)
    with twin.unseen():
        if is_busy:
            intrigue.talk(twin, wolf, twin.room("wolves"))
    clock.move_to(twin.game.due_at)
    with mock.patch("game_core.turnout", side_effect=ValueError(f"No turnout with {wolf} as the wolf")):
        twin.wait(seconds=1)
    twin.wait(hours=1)
    yield Moment(twin, "a hold", "on hold", (STAFF,))

    twin.desk.rules("close")
    if twin.context.view().step.pace == "gap":
        twin.reach_deadline()
    twin.answer(Sara="Eva", Lou="Eva")
    twin.answer_unseen([], [(wolf, "Eva"), (witch, "Finn")])
    with twin.unseen():
        if is_busy:
            twin.write("Finn", f"Sorry, I was in hospital. {SECRET}")
    twin.finish_phase()
    twin.answer_unseen([], [(witch, "Lou"), ("Eva", "Cas")])
    twin.desk.rules("retract")
    yield Moment(twin, "a retraction", "taken back", (SEER,))

    twin.finish_phase()
    if is_busy:
        twin.desk.rules("strike_miss", SECRET, miss=f"{twin.player('Finn').seat}:1")
    twin.replace("Finn", NEWCOMER)
    twin.replace(LEAVER, "Rex")
    twin.answer_unseen([], [("Rex", "Sara")])
    yield Moment(twin, "a replacement", "Rex replaces", (LEAVER, NEWCOMER, SPECTATOR))


def masks_change_hands(clock, is_busy):
    """The newcomer follows another account in each twin, who reads another language."""
    roles = {VILLAGER: "citizen", "Anna": "citizen", "Bram": ("mafioso", "citizen"), "Cas": ("citizen", "mafioso")}
    roles |= dict.fromkeys(("Eva", DEAD), "citizen")
    twin = Twin(clock, is_busy, "mafia", roles, is_anonymous=True, viewers=(VILLAGER, NEWCOMER, OUTSIDER, STAFF))
    twin.open_game()
    intrigue.sealed_reports(twin, "Anna")
    with mock.patch("secrets.SystemRandom.sample", return_value=["Owl"]):
        twin.replace("Anna", NEWCOMER)
    yield Moment(twin, "a replacement", "Owl replaces")


def the_dead_know(clock, is_busy):
    roles = {VILLAGER: "villager", "Anna": ("wolf", "seer"), "Bram": "villager", "Cas": ("seer", "wolf")}
    roles |= dict.fromkeys((DEAD, MODERATOR), "villager")
    twin = Twin(clock, is_busy, "weerwolven", roles, viewers=(VILLAGER, MODERATOR, OUTSIDER), dead_see_roles=True)
    [wolf] = twin.holders("wolf")
    greeting = forum.reply(twin.users[DEAD], twin.game.signup_thread, "Have fun")
    twin.open_game()
    twin.say(DEAD, "It is not me")
    twin.desk.rules("remove", seat=twin.player(DEAD).seat)
    if twin.player(DEAD).stage == "farewell":
        twin.say(DEAD, "Farewell!")
    with twin.unseen():
        intrigue.tell_from_the_grave(twin, wolf, greeting)
        if is_busy:
            intrigue.report_a_conversation(twin, wolf)
    yield Moment(twin, "the dead see the roles", "It is not me", (OUTSIDER,))
