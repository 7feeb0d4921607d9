"""A site with one of everything and one of everyone, for the table of who may do what."""

from django.test import Client

from forum import actions as forum
from forum.actions import profile
from forum.actions.starting import start_conversation, start_topic
from forum.ids import random_id
from forum.notifications import preferences_of
from moderation import appeals, cards, reports, threads
from tests.factories import BoardFactory
from tests.play import Play, announce, member
from tests.secrecy.twin import picture
from tests.site.desk.leader import Leader
from tests.site.push.service import Browser
from werewolf.games.signup import signups
from werewolf.planning import plans
from werewolf.planning.models import CalendarFeed
from werewolf.practice.starting import start_practice
from werewolf.push import devices

RANKS = {
    "Member": {},
    "Player": {},
    "Dead": {},
    "Leader": {"is_leader": True},
    "Other leader": {"is_leader": True},
    "Moderator": {"is_moderator": True},
    "Playing moderator": {"is_moderator": True},
    "Administrator": {"is_superuser": True},
}
EXTRAS = dict.fromkeys(["Anna", "Bram", "Cas", "Dina"], "citizen") | {"Eva": "mafioso"}


class Community:
    def __init__(self, clock):
        self.clients = {name: Client() for name in ("Visitor", *RANKS)}
        for name, rank in RANKS.items():
            self.clients[name].force_login(member(name, **rank))
        self.board = BoardFactory()
        old_talk = start_conversation(member("Dead"), [forum.own_persona(member("Player"))], "Before", "Shall we?")
        found = {"players' conversation": old_talk, "dead player's message": old_talk.posts.get()}
        found |= self._finished_game(clock) | self._running_game(clock) | self._coming_games(clock) | self._forum()
        self.things = {name: str(getattr(thing, "pk", thing)) for name, thing in found.items()}

    def _finished_game(self, clock):
        finished = Play(clock, "mafia", EXTRAS, board=self.board, leader=member("Other leader"))
        Leader(finished, "Other leader").rules("end", side="mafia")
        return {"finished game": finished.id}

    def _coming_games(self, clock):
        dealt = Play(clock, "mafia", EXTRAS, board=self.board, start=False)
        game = announce("mafia", EXTRAS.values(), board=self.board)
        for name in EXTRAS:
            signups.sign_up(game.pk, member(name), "join")
        post = forum.reply(member("Member"), game.signup_thread, "I'm in")
        practice = start_practice(member("Member"), "one-night", "seer")
        composed = announce("composed", ["mafia", *["town"] * (len(EXTRAS) - 1)], board=self.board)
        for name in EXTRAS:
            signups.sign_up(composed.pk, member(name), "join")
        games = {"practice game": practice, "dealt game": dealt.id, "open game": game, "composed game": composed}
        return games | {"open sign-up": game.signup_thread, "member's sign-up": post, "role": "cop"}

    def _running_game(self, clock):
        """Its first night."""
        villagers = dict.fromkeys(["Dead", "Playing moderator", "Finn", "Gijs", "Hugo"], "villager")
        play = Play(clock, "weerwolven", {"Player": "wolf", **villagers}, board=self.board)
        play.finish_phase(Finn="Dead")
        farewell, den, desk = play.say("Dead", "Farewell"), play.room("wolves"), Leader(play)
        drawing = profile.upload_picture(member("Player"), picture(), den)
        plot = forum.reply(member("Player"), den, f"[img]{drawing.get_absolute_url()}[/img]")
        play.write("Player", "A question")
        plans.save_setup(play.leader, "Mine", play.game)
        desk.rules("invite", name="Member")
        seat = play.player("Finn").seat
        return {
            "game": play.id,
            "ruleset": "weerwolven",
            "square": play.game.thread,
            **{key: play.room(key) for key in ("wolves", "graveyard", "spectators")},
            "player's seat": play.player("Player").thread,
            "player's post": play.say("Player", "Good evening"),
            "dead player's post": farewell,
            "wolves' post": plot,
            "wolves' picture": drawing,
            "wolves' report": reports.report_post(play.leader, plot, "Rude"),
            "sealed card": cards.give_red_card(member("Player"), "Missed", sealed_by=play.id),
            "unresolved_message": play.player("Player").unresolved_messages.get(),
            "leader's setup": play.leader.saved_setups.get(),
            "villager's seat": seat,
            "removal": desk.previews("remove", seat=seat)[1]["seen"],
        }

    def _forum(self):
        user, moderator, closed = member("Member"), member("Moderator"), BoardFactory(members_only=True)
        profile.set_avatar(user, picture())
        drawing = profile.upload_picture(user, picture(), None)
        cafe = start_topic(user, self.board, "Café", f"[img]{drawing.get_absolute_url()}[/img]")
        appealed = cards.give_warning(user, "Loud", given_by=moderator)
        appeals.lodge_appeal(appealed, "I was not")
        staff_board, spam = BoardFactory(staff_only=True), start_topic(member("Anna"), self.board, "Pills", "Buy")
        threads.hide_thread(moderator, spam, "Spam")
        return {
            "staff's board": staff_board,
            "staff's topic": start_topic(moderator, staff_board, "Staff talk", "Hello"),
            "hidden topic": spam,
            "nothing": random_id(),
            "board": self.board,
            "members' board": closed,
            "members' topic": start_topic(user, closed, "Between us", "Hello"),
            "café": cafe,
            "café picture": drawing,
            "café report": reports.report_post(member("Anna"), cafe.posts.get(), "Ugly"),
            "conversation": start_conversation(user, [forum.own_persona(member("Other leader"))], "Hi", "Hello"),
            "member": forum.own_persona(user),
            "warning": cards.give_warning(user, "Rude", given_by=moderator),
            "appealed warning": appealed,
            "unsubscribe link": preferences_of({user.pk})[user.pk],
            "leader's plan": member("Leader").planned_games.create(title="Later", starts_on="2028-01-01"),
            "member's device": devices.subscribe(user, **Browser().subscription),
            "calendar link": CalendarFeed.objects.create(account=user).token,
            "table": self.clients["Member"].post("/table/new/", {"name": "Host"}).url.split("/")[2],
        }
