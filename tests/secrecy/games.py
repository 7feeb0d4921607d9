"""The twin games. Each plays one twin, and stops at the moments at which the viewers look round."""

from datetime import timedelta
from typing import NamedTuple

from django.utils import timezone

from forum import actions as forum
from forum.actions import profile
from forum.actions.starting import start_conversation
from moderation.sanctions import Kind, Penalty, impose
from tests.secrecy import intrigue
from tests.secrecy.twin import ADMINISTRATOR, DEAD, MODERATOR, SECRET, VILLAGER, VISITOR, Twin
from werewolf.desk import night_review
from werewolf.games.answers.private_messages import leave_order
from werewolf.games.conduct import away
from werewolf.games.conduct.idlers import chase_idlers


class Moment(NamedTuple):
    twin: Twin
    name: str
    landmark: str  # What the game thread says at this moment, in both twins.
    thorough: tuple[str, ...] = ()  # The viewers who now walk every route. The others take a glance.


def enter_answer(twin, name, ask, target):
    """A leader's private correction."""
    question = f"{twin.player(name).seat}:{ask}"
    twin.desk.rules("enter_answer", f"{name} said {SECRET}", question=question, target_1=twin.player(target).seat)


def weerwolven(clock, is_busy):
    roles = {
        "Anna": ("wolf", "apprentice"),
        VILLAGER: "villager",
        "Bram": ("wolf", "cupid"),
        DEAD: "villager",
        "Cas": ("wizard", "wolf"),
        ADMINISTRATOR: "villager",
        "Eva": ("cupid", "wizard"),
        MODERATOR: "villager",
        "Finn": ("traitor", "witch"),
        "Gijs": ("apprentice", "wolf"),
        "Hugo": "hunter",
        "Iris": ("witch", "traitor"),
        "Sara": "seer",
    }
    twin = Twin(clock, is_busy, "weerwolven", roles, allows_reactions=True)
    wolf, mate, wizard, witch, cupid, traitor = twin.holders("wolf", "wizard", "witch", "cupid", "traitor")
    twin.recall_an_old_game()
    intrigue.before_the_start(twin, wolf)
    yield Moment(twin, "the deal", "The roles are out")

    # A clear vote while most stay silent, or a tie that the pack breaks.
    twin.open_game()
    twin.chat()
    twin.answer(Vera="Dirk", Ada="Dirk", Mo="Anna", Dirk="Anna")
    twin.answer_unseen(
        [("Hugo", "Dirk"), (cupid, f"couple {wizard} and {witch}")],
        [("Sara", "Vera"), ("Hugo", "Anna"), ("Sara", "Dirk"), (cupid, f"couple {wolf} and {traitor}"), (witch, "Mo")],
    )
    with twin.unseen():
        intrigue.plot(twin, wolf, twin.room("wolves"))
        if is_busy:
            leave_order(twin.id, twin.users[mate], "ranking", [twin.player(VILLAGER).seat])
            leave_order(twin.id, twin.users["Hugo"], "shoot", [twin.player(MODERATOR).seat])
            leave_order(twin.id, twin.users["Hugo"], "shoot", [])
            enter_answer(twin, traitor, "hang", "Ada")
    twin.remind()
    yield Moment(twin, "the day", "So says a wolf", (VISITOR,))

    twin.reach_deadline()
    twin.hidden["thread_id"]["lovers"] = twin.room("lovers").pk
    twin.answer_unseen([], [(mate, "Anna"), (wolf, "Dirk")])
    with twin.unseen():
        twin.reply(twin.either(wizard, traitor), twin.room("lovers"), twin.either("Hello", f"{SECRET}, my love"))
    yield Moment(twin, "the gap", "The result follows", (ADMINISTRATOR,))

    # A silent pack, or a victim who is saved.
    twin.reach_deadline()
    twin.say(DEAD, "Farewell!")
    twin.answer_unseen([], [(wolf, "Mo"), (mate, "Vera"), (wizard, "Vera"), (witch, "Ada"), ("Sara", "Mo")])
    if is_busy:
        twin.desk.rules("strike_miss", SECRET, miss=f"{twin.player(wizard).seat}:1")
    twin.remind()
    yield Moment(twin, "the night", "Farewell!", (VILLAGER,))

    # The seer hangs and another apprentice takes over. The silent get their warnings and red cards.
    twin.finish_phase()
    twin.answer(Vera="Sara", Ada="Sara", Mo="Sara")
    twin.answer_unseen([], [(name, "Sara") for name in (wizard, witch, cupid, traitor, "Hugo")])
    twin.finish_phase()
    assert twin.users[wizard].sanctions.filter(kind=Kind.RED_CARD).exists() != is_busy
    twin.answer_unseen([(wolf, "Hugo")], [(wolf, "Ada"), (mate, "Hugo"), (wizard, "Mo"), ("Anna", wolf)])
    twin.finish_phase()
    with twin.unseen():
        if is_busy:
            twin.write("Hugo", "Anna or Bram, I cannot choose")
    yield Moment(twin, "the hunter's wait", "until the shot is decided", (DEAD, MODERATOR))


def the_pack(clock, is_busy):
    """A wolf knows his pack, his orders and who is tied. He does not know the gifts, or who voted for whom."""
    roles = {
        "Wim": "wolf",
        "Anna": ("seer", "traitor"),
        "Bram": ("wizard", "villager"),
        "Cas": ("traitor", "wolfsbane"),
        "Eva": ("wolfsbane", "seer"),
        "Finn": ("villager", "wizard"),
        DEAD: "villager",
    }
    twin = Twin(clock, is_busy, "weerwolven", roles, viewers=("Wim", DEAD))
    twin.open_game()
    twin.own["Wim"]["thread_id"]["wolves"] = twin.room("wolves").pk
    twin.answer(Dirk="Anna")
    twin.answer_unseen([], [("Bram", "Anna"), ("Cas", "Dirk"), ("Eva", "Anna")])
    twin.reach_deadline()
    if is_busy:
        twin.desk.rules("void_answer", SECRET, question=f"{twin.player('Cas').seat}:hang")
        twin.desk.rules("void_answer", SECRET, question=f"{twin.player('Eva').seat}:hang")
        twin.desk.rules("void_answer", SECRET, question=f"{twin.player('Bram').seat}:hang")
    enter_answer(twin, twin.either("Anna", "Finn"), "hang", DEAD)
    yield Moment(twin, "a tie by the leader's hand", "The result follows")

    # His victim is protected, or is the wolfsbane.
    twin.answer(Wim="Dirk")
    twin.reach_deadline()
    twin.answer(Wim="Cas")
    twin.answer_unseen([("Bram", "Cas")], [("Eva", "Wim")])
    twin.finish_phase()
    assert twin.deaths == [(DEAD, "hanged")]
    yield Moment(twin, "a failed attack", "lasts until")


def mafia(clock, is_busy, *, is_anonymous=False, thorough=((MODERATOR,), (VILLAGER,), (DEAD,))):
    roles = {
        "Anna": ("mafioso", "citizen"),
        VILLAGER: "citizen",
        "Bram": ("mafioso", "protector"),
        DEAD: "citizen",
        "Cas": ("protector", "mafioso"),
        ADMINISTRATOR: "citizen",
        "Eva": ("investigator", "mafioso"),
        MODERATOR: "citizen",
        "Finn": ("citizen", "investigator"),
        "Sara": "citizen",
    }
    twin = Twin(clock, is_busy, "mafia", roles, is_anonymous=is_anonymous, allows_reactions=is_anonymous)
    boss, mate, protector, investigator = twin.holders("mafioso", "protector", "investigator")
    intrigue.before_the_start(twin, boss)
    twin.open_game()
    twin.answer_unseen([(boss, "Dirk")], [(boss, "Ada"), (protector, "Vera"), (investigator, "Mo"), (mate, "Dirk")])
    with twin.unseen():
        intrigue.plot(twin, boss, twin.room("mafia"))
        if is_busy:
            enter_answer(twin, investigator, "investigate", boss)
    if is_anonymous:
        _accounts_carry_on(twin)
    twin.remind()
    yield Moment(twin, "the first night", "Fingerprint of the deal", thorough[0])

    twin.reach_deadline()
    twin.chat()
    for name in ("Anna", "Bram", "Cas", "Eva"):
        vote = twin.say(name, "[color=blue]Sara[/color]")
    twin.shared["post_id"]["a vote"] = vote.pk
    yield Moment(twin, "the day", "Vote: Sara", thorough[1])

    for name in ("Finn", VILLAGER, ADMINISTRATOR, MODERATOR):
        twin.say(name, "[color=red]Sara[/color]")
    twin.reach_deadline()
    twin.answer_unseen([], [(mate, "Vera"), (protector, "Mo")])
    yield Moment(twin, "the second night", "Final vote: Sara", thorough[2])


def closed_deck(clock, is_busy):
    """The twins hold different cards, and different sides. Nothing may tell a viewer which deck is in play."""
    roles = {
        "Anna": ("mafia", "werewolves roleblocker"),
        VILLAGER: "town",
        "Bram": ("mafia", "cult cult_leader"),
        DEAD: "town",
        "Cas": ("town", "town witch"),
        ADMINISTRATOR: "town",
        "Eva": ("town", "town 2-shot bus_driver"),
        MODERATOR: "town",
        "Finn": ("town", "town manual:1"),
        "Gijs": ("town", "town day cop"),
        "Sara": "town",
    }
    own_words = {"role_names": {"manual:1": SECRET}, "side_names": {"cult": SECRET}, "flavour": {"side:cult": SECRET}}
    options = {"closed": True, "start": "night", "review": True}
    twin = Twin(clock, is_busy, "composed", roles, options=options, **(own_words if is_busy else {}))
    yield Moment(twin, "the deal", "The roles are out", (VISITOR,))

    twin.open_game()
    busy = [("Anna", "kill Sara"), ("Anna", "block Vera"), ("Bram", "Gijs"), ("Eva", "Sara and Dirk"), ("Finn", "Mo")]
    twin.answer_unseen([("Anna", "Dirk")], busy)
    twin.remind()
    twin.reach_deadline()
    yield Moment(twin, "the late step", "The result follows", (ADMINISTRATOR,))

    twin.reach_deadline()
    if is_busy:
        for kind, names in {"add_result": ["Finn"], "open_room": ["Finn", "Cas"]}.items():
            seats = [twin.player(name).seat for name in names]
            night_review.rule(twin.id, twin.game.leaders.get(), 1, kind, seats, "", SECRET)
    yield Moment(twin, "the review", "has reviewed them", (MODERATOR,))

    twin.reach_deadline()
    twin.chat()
    twin.shared["post_id"]["a vote"] = twin.say("Bram", "Vote: Sara").pk
    with twin.unseen():
        if is_busy:
            twin.write("Gijs", "Anna")
            twin.answer(Gijs="yes")
    twin.remind()
    yield Moment(twin, "the day", "Votes needed to end the day: 6", (VILLAGER, DEAD))


def anonymous(clock, is_busy):
    """Other accounts are behind the aliases, they signed up in another order, and some play in one twin only."""
    return mafia(clock, is_busy, is_anonymous=True, thorough=((VISITOR,), (MODERATOR,), (VILLAGER,)))


def _accounts_carry_on(twin):
    """Whether they play or not, they post at night, write to players and change their signatures. One is banned."""
    for neighbour in twin.neighbours:
        forum.reply(neighbour, twin.cafe, "Anyone awake?")
        profile.set_signature(neighbour, "Wide awake")
        start_conversation(neighbour, [forum.own_persona(twin.users[VILLAGER])], f"From {neighbour}", "Do you play?")
    impose(twin.neighbours[0], Penalty(Kind.BAN, "Noise at night", None), given_by=twin.judge)


def idlers(clock, is_busy, *, is_anonymous):
    """Those who are prodded or away have other roles in each twin, and in the busy one they are active in secret."""
    roles = {
        "Anna": ("citizen", "mafioso"),
        VILLAGER: "citizen",
        "Bram": ("mafioso", "protector"),
        "Cas": ("protector", "citizen"),
        MODERATOR: "citizen",
        DEAD: "citizen",
        "Eva": ("investigator", "citizen"),
        "Finn": ("citizen", "investigator"),
    }
    house = {"idlers": "eliminate", "prod_after_hours": 2, "hours_after_prod": 2, "post_cap": 2}
    fields = {"options": {"start": "day"}, "house_rules": house, "viewers": (VILLAGER, MODERATOR, VISITOR)}
    twin = Twin(clock, is_busy, "mafia", roles, is_anonymous=is_anonymous, **fields)
    twin.open_game()
    away.go_away(twin.id, twin.users["Bram"], timezone.now().date() + timedelta(days=2))
    with twin.unseen():
        if is_busy:
            intrigue.plot(twin, "Anna", twin.room("mafia"))
    twin.wait(hours=2)
    for name in ("Cas", "Eva", "Finn"):
        twin.say(name, "Quiet here")
    chase_idlers()
    assert all("A prod" in twin.told(name) for name in (VILLAGER, MODERATOR))
    yield Moment(twin, "the prods", "away until")

    twin.wait(hours=1)
    twin.chat()
    twin.say(MODERATOR, "Present")
    twin.wait(hours=1)
    chase_idlers()
    yield Moment(twin, "an elimination", "no post after a prod", (VILLAGER,))


def one_night(clock, is_busy):
    roles = {
        "Anna": ("wolf", "seer"),
        VILLAGER: "villager",
        "Bram": ("seer", "troublemaker"),
        DEAD: "villager",
        "Cas": ("robber", "wolf"),
        ADMINISTRATOR: "villager",
        "Eva": ("troublemaker", "robber"),
        MODERATOR: "villager",
        "Finn": ("tanner", "drunk"),
    }
    centre = (("wolf", "drunk", "hunter"), ("hunter", "tanner", "wolf"))
    twin = Twin(clock, is_busy, "one-night", roles, centre=centre)
    wolf, seer, robber, troublemaker = twin.holders("wolf", "seer", "robber", "troublemaker")
    intrigue.before_the_start(twin, wolf)
    twin.open_game()
    twin.desk.rules("remove", seat=twin.player(DEAD).seat)
    # In the busy twin every living viewer wakes up with another card, and one of them with the wolf's.
    twin.answer_unseen([], [(seer, "1 and 3"), (robber, "Vera"), (troublemaker, f"Ada and {wolf}")])
    with twin.unseen():
        intrigue.plot(twin, wolf, twin.player(wolf).thread)
    twin.remind()
    yield Moment(twin, "the night", "The leader has stepped in", (DEAD,))

    twin.reach_deadline()
    twin.chat()
    twin.answer(Vera="I vote for Anna")
    twin.answer_unseen([], [(name, "I vote for Mo") for name in (wolf, seer, robber)])
    twin.remind()
    yield Moment(twin, "the day", "So says a wolf", (ADMINISTRATOR,))
