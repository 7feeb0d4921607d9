"""Plays games on the site in a few words, through the real actions and on a clock that the test moves."""

from datetime import timedelta

from django.db import transaction
from django.test import Client
from django.urls import reverse

from forum import actions as forum
from game_core import LEADER
from tests.factories import BoardFactory, UserFactory
from werewolf.accounts.models import User
from werewolf.games.context import GameContext, lock_game
from werewolf.games.deadlines.closer import close_due_phases
from werewolf.games.dealing import seating, starting
from werewolf.games.models import Game
from werewolf.games.signup import announcing, signups
from werewolf.rulebook import rulebook_for

NEVER_HELD = {"hold_if_missing_at_least": 99}


def member(name, **fields):
    return User.objects.filter(username=name).first() or UserFactory(username=name, **fields)


def announce(ruleset, deck, *, leader=None, centre=0, **fields):
    fields = {"title": "Full moon", "language": "en", **fields}
    if "board" not in fields:
        fields["board"] = BoardFactory()
    game = Game(ruleset=ruleset, **{"deck": list(deck), "seat_count": len(deck) - centre, **fields})
    game.calendar = game.calendar or rulebook_for(game).schedule.to_json()
    return announcing.announce(leader or member("Leader"), game)


class Play:
    """A started game with these roles. Players go by their account's name, also where they play under an alias."""

    def __init__(self, clock, ruleset, roles, *, centre=(), start=True, **fields):
        self.clock = clock
        self.users = {name: member(name) for name in roles}
        game = announce(ruleset, [*roles.values(), *centre], centre=len(centre), **{**NEVER_HELD, **fields})
        self.id, self.leader = game.pk, game.leaders.get()
        for user in self.users.values():
            signups.sign_up(self.id, user, "join")
        with transaction.atomic():
            context = lock_game(self.id)
            personas = seating.personas_for(context, list(self.users.values()))
            seating.seat_and_deal(context, personas, dict(enumerate([*roles.values(), *centre])))
        if start:
            starting.start(self.id)
            self.clock.move_to(self.game.opens_at)

    @property
    def game(self):
        return Game.objects.get(pk=self.id)

    @property
    def context(self):
        return GameContext(self.game)

    def player(self, name):
        return self.context.player_of(member(name))

    def room(self, key):
        return self.game.rooms.get(key=key).thread

    def client(self, name):
        client = Client()
        if name:
            client.force_login(member(name))
        return client

    def page(self, name, thread=None):
        url = (thread or self.game.thread).get_absolute_url()
        return self.client(name).get(url, {"page": "last"}).content.decode()

    def url(self, route, *args):
        return reverse(route, args=[self.id, *args])

    def write(self, name, text, **options):
        """A message to the leader. Returns the receipt."""
        thread = self.player(name).thread
        post = forum.reply(member(name), thread, text, **options)
        return thread.posts.get(number=post.number + 1).source

    def answer(self, **texts):
        for name, text in texts.items():
            receipt = self.write(name, text)
            assert receipt.startswith("✅"), receipt

    def say(self, name, text, **options):
        """A post in the game thread."""
        return forum.reply(member(name), self.game.thread, text, **options)

    def told(self, name):
        return "\n".join(self.player(name).thread.posts.order_by("number").values_list("source", flat=True))

    @property
    def latest_post(self):
        return self.game.thread.posts.latest("number")

    def wait(self, **duration):
        self.clock.shift(timedelta(**duration))
        close_due_phases()

    def reach_deadline(self):
        """Lets the closer do the next thing that it has to do here."""
        self.clock.move_to(self.game.due_at)
        close_due_phases()
        assert self.game.failing_since is None

    def finish_phase(self, **texts):
        """Sends these answers, and goes on to the phase's result."""
        self.answer(**texts)
        self.reach_deadline()
        if self.context.view().step.pace == "gap" and not self.game.is_over:
            self.reach_deadline()

    @property
    def deaths(self):
        names = {seat: user.username for seat, user in self.context.accounts.items()}
        return [(names[death.seat], death.cause) for death in self.context.view(LEADER).deaths]
