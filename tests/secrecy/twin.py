"""One of two sites that the viewers must not be able to tell apart. In the busy one, much more goes on in secret."""

from collections import defaultdict
from contextlib import contextmanager
from datetime import timedelta
from io import BytesIO
from unittest import mock

from django.core.files.uploadedfile import SimpleUploadedFile
from django.utils import timezone, translation
from PIL import Image

import game_core
from forum import actions as forum
from forum.actions import profile
from forum.actions.starting import start_conversation, start_topic
from forum.notifications import preferences_of
from moderation import appeals, cards, reports, threads
from tests.factories import BoardFactory
from tests.play import NEVER_HELD, Play, announce, member
from tests.site.desk.leader import Leader
from tests.site.push.service import Browser
from werewolf.discord import webhooks
from werewolf.games.deadlines import reminders
from werewolf.games.dealing import seating, starting
from werewolf.games.models import Player
from werewolf.games.signup import signups
from werewolf.planning.models import CalendarFeed
from werewolf.push import devices

VILLAGER, DEAD, ADMINISTRATOR, MODERATOR, VISITOR = VIEWERS = ("Vera", "Dirk", "Ada", "Mo", "Visitor")
SEER, LEAVER = "Sara", "Lou"
# They have an account, and no seat at the deal.
OUTSIDER, STAFF, SPECTATOR, NEWCOMER = GUESTS = ("Olga", "Stan", "Spike", "Nina")
RANKS = {ADMINISTRATOR: {"is_superuser": True}, MODERATOR: {"is_moderator": True}, STAFF: {"is_superuser": True}}
# The accounts behind the aliases. There are more of them than seats.
MEMBERS = ("Noor", "Otto", "Pim", "Quinten", "Roos", "Teun", "Ulla", "Wout")
SECRET = "brimstone"


def picture():
    png = BytesIO()
    Image.new("RGB", (4, 4)).save(png, "PNG")
    return SimpleUploadedFile("moon.png", png.getvalue())


class Twin(Play):
    """A dealt game on a site with some life of its own. Players go by the name on their seat."""

    def __init__(self, clock, is_busy, ruleset, roles, *, centre=(), is_anonymous=False, viewers=VIEWERS, **fields):
        """Where a role or the centre is a pair, it is the quiet twin's and the busy one's."""
        self.clock, self.is_busy, self.is_anonymous = clock, is_busy, is_anonymous
        self.roles = {name: role if isinstance(role, str) else self.either(*role) for name, role in roles.items()}
        self.viewers = [name for name in viewers if name in roles]
        self.guests = [name for name in viewers if name in GUESTS]
        # By the name of a URL parameter, then by a label: what has a counterpart in the other twin, and what is secret.
        self.shared, self.hidden = defaultdict(dict), defaultdict(dict)
        self.own = {name: defaultdict(dict) for name in viewers}
        self._register()
        webhooks.connect(None, "https://discord.com/api/webhooks/1/never-sent")
        self._live_before_the_game()
        self._deal(ruleset, self.either(*centre) if centre else (), fields)
        self.desk = Leader(self)

    def either(self, quiet, busy):
        return busy if self.is_busy else quiet

    def holders(self, *roles):
        return [name for role in roles for name, held in self.roles.items() if held == role]

    def player(self, name):
        return self.context.player_of(self.users[name])

    def reply(self, name, thread, text):
        user = self.users[name]
        with translation.override(user.language):
            return forum.reply(user, thread, text)

    def say(self, name, text):
        return self.reply(name, self.game.thread, text)

    def write(self, name, text):
        post = self.reply(name, self.player(name).thread, text)
        return post.thread.posts.get(number=post.number + 1).source

    @contextmanager
    def unseen(self):
        """Five minutes in which the twins go their own ways, at their own times."""
        end = timezone.now() + timedelta(minutes=5)
        self.clock.shift(timedelta(seconds=self.either(20, 130)))
        yield
        self.clock.move_to(end)

    def answer_unseen(self, quiet, busy):
        with self.unseen():
            for name, text in self.either(quiet, busy):
                self.clock.shift(timedelta(seconds=7))
                self.answer(**{name: text})

    def remind(self):
        self.clock.move_to(self.game.remind_at)
        reminders.send_reminders()

    def open_game(self):
        starting.start(self.id)
        self.clock.move_to(self.game.opens_at)
        self.shared["post_id"]["opening story"] = self.latest_post.pk
        for key, thread in self.game.rooms.values_list("key", "thread"):
            self.hidden["thread_id"][key] = thread
        if DEAD in self.own:
            self.own[DEAD]["thread_id"]["graveyard"] = self.room("graveyard").pk
        self.write(self.viewers[0], "When is the deadline?")
        self.shared["message_id"]["a question"] = self.player(self.viewers[0]).unresolved_messages.get().pk

    def replace(self, name, newcomer):
        user = self.users.setdefault(newcomer, member(newcomer))
        signups.sign_up(self.id, user, "reserve")
        old = self.player(name)
        self.desk.rules("replace", seat=old.seat, reserve=user.username)
        self.hidden["thread_id"][f"{name}'s old seat"] = old.thread_id
        self.hidden["thread_id"][f"{newcomer}'s seat"] = self.player(newcomer).thread_id
        if name in self.own:
            del self.own[name]["thread_id"]["seat"], self.own[name]["notification_id"]["role"]
        if newcomer in self.own:
            self.own[newcomer]["thread_id"]["seat"] = self.player(newcomer).thread_id

    def chat(self):
        """The same public talk in both twins."""
        self.shared["post_id"]["Anna's"] = self.say("Anna", f"I smell a wolf, @{self.viewers[0]}.").pk
        post = self.say(self.viewers[0], "Not me!")
        self.shared["post_id"]["a viewer's"] = post.pk
        self.say("Cas", f'[quote="{post.author}" post={post.pk}]Not me![/quote] [spoiler]So says a wolf.[/spoiler]')

    def recall_an_old_game(self):
        """One that the neighbours have finished, with the same lots in both twins. It gives the archive its pages."""
        roles = dict(zip([*map(str, self.neighbours), "Oldest"], ("wolf", "villager", "villager"), strict=True))
        with mock.patch("secrets.token_hex", return_value="0" * 64):
            old = Play(self.clock, "one-night", roles, centre=("wolf", "seer", "tanner"), board=self.board, title="Old")
        Leader(old).rules("end", side="village")
        self.shared["game_id"]["an old one"] = old.id

    def things_for(self, viewer):
        """The ids that this viewer tries in both twins, and those that must be like missing ones to him."""
        own, kinds = self.own[viewer], {*self.shared, *self.hidden, *self.own[viewer]}
        shared = {kind: self.shared[kind] | own[kind] for kind in kinds}
        hidden = {
            kind: {label: id for label, id in self.hidden[kind].items() if id not in own[kind].values()}
            for kind in kinds
        }
        return shared, hidden

    def _register(self):
        others = [name for name in self.roles if name not in self.viewers]
        if self.is_anonymous:
            everyone, playing = MEMBERS, self.either(MEMBERS, MEMBERS[::-1])
            accounts = {name: f"{name} Visser" for name in self.viewers} | dict(zip(others, playing, strict=False))
        else:
            everyone, accounts = others, {name: name for name in self.roles}
        accounts |= {name: name for name in self.guests}
        for name in self.viewers + self.guests:
            member(accounts[name], email=f"{name.lower()}@example.org", **RANKS.get(name, {}))
        for place, name in enumerate(everyone):
            member(name, email=f"{name.lower()}@example.org", language=("nl", "de", "en", "pl")[place % 4])
        self.users = {name: member(accounts[name]) for name in [*self.roles, *self.guests]}
        # Each has another role in the other twin, or another alias, or no seat at all.
        self.neighbours = [member(everyone[0]), member(everyone[2])]
        self.judge, self.spectator = member("Judge", is_moderator=True), member("Spectator")
        self.confidant = member("Confidant")

    def _live_before_the_game(self):
        first, second = self.neighbours
        self.board = BoardFactory(name="The village")
        for neighbour in self.neighbours:
            profile.set_signature(neighbour, f"Greetings from {neighbour}")
            self.shared["persona_id"][neighbour.username] = forum.own_persona(neighbour).pk
        profile.set_avatar(first, picture())
        drawing = profile.upload_picture(first, picture(), None)
        self.cafe = start_topic(first, self.board, "Café", f"My wolf: [img]{drawing.get_absolute_url()}[/img]")
        report = reports.report_post(second, self.cafe.posts.get(), "That is no wolf")
        warning = cards.give_warning(self.users[self.viewers[0]], "Off topic", given_by=self.judge)
        appeals.lodge_appeal(warning, "It was a joke")
        for kind, thing in {"board": self.board, "picture": drawing, "report": report, "sanction": warning}.items():
            self.shared[f"{kind}_id"]["public"] = thing.pk
        # A calendar's link is handed to other people's services, and often shared.
        self.shared["feed_id"]["a neighbour's"] = CalendarFeed.objects.create(account=second).token
        staff_room = start_topic(self.judge, BoardFactory(name="Staff", staff_only=True), "Staff talk", "Hello")
        spam = start_topic(second, self.board, "Cheap pills", "Buy now")
        threads.hide_thread(self.judge, spam, "Spam")
        for name in self.own:
            # Staff find the same in both twins. To the others, these are like threads that do not exist.
            things = self.own[name] if name in RANKS else self.hidden
            things["thread_id"] |= {"the staff's": staff_room.pk, "a hidden one": spam.pk}
        for name in self.viewers + self.guests:
            user, own = self.users[name], self.own[name]
            talk = start_conversation(user, [forum.own_persona(first)], "Hello", "Shall we play?")
            self.hidden["thread_id"].setdefault("a conversation", talk.pk)
            own["thread_id"]["conversation"] = talk.pk
            own["feed_id"]["own"] = CalendarFeed.objects.create(account=user).token
            own["device_id"]["own"] = devices.subscribe(user, **Browser().subscription).pk
            own["preferences_id"]["own"] = preferences_of({user.pk})[user.pk].pk

    def _deal(self, ruleset, centre, fields):
        """The real sign-up and deal, but with the lots fixed."""
        deck, aliases = sorted([*self.roles.values(), *centre]), list(self.roles) if self.is_anonymous else []
        fields = {"board": self.board, "is_anonymous": self.is_anonymous, "aliases": aliases, **NEVER_HELD, **fields}
        self.id = announce(ruleset, deck, centre=len(centre), **fields).pk
        turns = list(self.roles)[:: -1 if self.is_anonymous and self.is_busy else 1]
        for name in turns:
            signups.sign_up(self.id, self.users[name], "join")
        by_lot = game_core.deal

        def stacked(setup, seed, fixed):
            names = Player.objects.filter(game=self.id).values_list("persona__name", flat=True)
            return by_lot(setup, seed, fixed=dict(enumerate([*map(self.roles.get, names), *centre])))

        with mock.patch("game_core.deal", stacked), mock.patch("secrets.SystemRandom.sample", return_value=turns):
            game = seating.deal(self.id).game
        signups.sign_up(self.id, self.judge, "reserve")  # In the busy twin he goes on to open the game's secrets.
        self.shared["game_id"]["the game"] = game.pk
        self.shared["thread_id"] = {"square": game.thread_id, "sign-up": game.signup_thread_id}
        self.shared["ruleset_id"]["its own"] = ruleset
        self.shared["role_id"]["any"] = "cop"
        self.hidden["thread_id"]["Anna's seat"] = self.player("Anna").thread_id
        self.hidden["post_id"]["Anna's role"] = self.player("Anna").thread.posts.get().pk
        self.hidden["notification_id"]["Anna's role"] = self.users["Anna"].notifications.get(kind="role").pk
        for name in self.viewers:
            self.own[name]["thread_id"]["seat"] = self.player(name).thread_id
            self.own[name]["notification_id"]["role"] = self.users[name].notifications.get(kind="role").pk
        self.shared["author_id"] = {"Anna's seat": self.player("Anna").persona_id, **self.shared["persona_id"]}
        if self.is_anonymous:
            self.hidden["persona_id"]["an alias"] = self.player("Anna").persona_id
