"""Plays both twins of a game, and lists every way in which a viewer can tell them apart."""

import difflib
import re
from collections import defaultdict
from contextlib import contextmanager
from itertools import islice
from typing import NamedTuple
from unittest import mock

from django.utils import timezone

from forum import ids
from tests.secrecy import intrigue
from tests.secrecy.games import Moment
from tests.secrecy.listening import ServerLog, parameters_noted
from tests.secrecy.questions import AT_A_GLANCE, IN_FULL
from tests.secrecy.twin import DEAD
from tests.secrecy.undoing import undone
from tests.secrecy.walk import Sighting, Walk

WORD = re.compile(r"%[0-9A-F]{2}|[A-Za-z0-9]{14,64}")  # An escape in a URL is no part of the id after it.
# As long as a seed, but a seed has no capitals.
CSRF_TOKEN = re.compile(r"(?=.*[A-Z])\w{64}")

LOGGING_IN = ("account_", "mfa_")
THE_LOG = "The server's log"


class Seen(NamedTuple):
    moment: Moment
    viewer: str
    sighting: Sighting


class Names:
    """Numbers random ids in order of first appearance. One that comes back keeps its number, so links are compared."""

    def __init__(self, drawn):
        self.drawn, self.numbers = drawn, {}

    def __call__(self, text):
        return WORD.sub(self._name, text)

    def _name(self, match):
        if match[0] in self.drawn:
            return f"<id {self.numbers.setdefault(match[0], len(self.numbers))}>"
        return "<csrf>" if CSRF_TOKEN.fullmatch(match[0]) else match[0]


@contextmanager
def ids_drawn():
    """Only what really came out of the source of random ids is taken for one."""
    drawn, spell = set(), ids._encode

    def noted(noise):
        drawn.add(id := spell(noise))
        return id

    with mock.patch.object(ids, "_encode", noted):
        yield drawn


class Comparison:
    def __init__(self, clock, game, *, moments=None, viewers=None, questions=None, probers=None):
        """The options cut it short: to some moments, viewers and questions, and to those who try hidden things."""
        self.only, self.questions, self.may_probe = viewers, questions, probers
        self.leaks = []
        self.seen = []  # In the busy twin.
        self.desks = [], []  # What the leader of each twin sees at each moment.
        self.probers = set()  # Those who have tried hidden things.
        self.parameters_read, self.parameters_sent = set(), set()
        self.logged = ""  # In the busy twin.
        start, twins = timezone.now(), []
        with ids_drawn() as self.drawn, ServerLog() as self.log:
            for is_busy in (False, True):
                clock.move_to(start)
                with undone():
                    twins.append(self._follow(islice(game(clock, is_busy), moments)))
        for viewer in twins[0]:
            self._compare(viewer, twins[0][viewer], twins[1][viewer])

    @property
    def unsent_parameters(self):
        """Each route and name of a query parameter that a view has read and no viewer has sent."""
        return self.parameters_read - self.parameters_sent

    def _follow(self, moments):
        sightings = defaultdict(list)
        for moment in moments:
            twin = moment.twin
            feeds = [id for things in (twin.shared, *twin.own.values()) for id in things["feed_id"].values()]
            self.drawn |= {twin.game.commitment, *feeds}
            self.desks[twin.is_busy].append(twin.desk.reads())
            viewers = [name for name in twin.own if name in (self.only or twin.own)]
            if DEAD in viewers and twin.player(DEAD).stage != "alive":
                sightings[DEAD] += self._look_round(moment, DEAD)
            with intrigue.talk_of_the_dead(twin):
                for viewer in viewers:
                    if viewer != DEAD:
                        sightings[viewer] += self._look_round(moment, viewer)
            logged = self.log.take()
            self.logged += logged * twin.is_busy
            sightings[THE_LOG].append(Sighting(f"{moment.name}: its lines", "log", 0, logged))
        return sightings

    def _look_round(self, moment, viewer):
        walk = Walk(moment.twin, viewer)
        thorough = [self.questions] if self.questions else self._all_routes() * (viewer in moment.thorough)
        with parameters_noted(self.parameters_read, self.parameters_sent):
            found = [each for questions in thorough or [AT_A_GLANCE] for each in walk.sightings(questions)]
        found.append(walk.mail())
        if moment.twin.is_busy:
            self.seen += [Seen(moment, viewer, each) for each in found]
            probed = thorough if self.may_probe is None or viewer in self.may_probe else []
            for hidden, missing in (pair for questions in probed for pair in walk.probes(questions)):
                self.probers.add(viewer)
                texts = [Names(self.drawn)(each.text) for each in (missing, hidden)]
                self._note(f"{viewer}, {moment.name}: {hidden.label} is unlike a missing one", *texts)
        return [each._replace(label=f"{moment.name}: {each.label}") for each in found]

    def _all_routes(self):
        """The pages for logging in, which know nothing of games, are left to the games in which all viewers probe."""
        if self.may_probe is None:
            return [AT_A_GLANCE, IN_FULL]
        return [AT_A_GLANCE, {route: asked for route, asked in IN_FULL.items() if not route.startswith(LOGGING_IN)}]

    def _compare(self, viewer, quiet, busy):
        assert [each.label for each in quiet] == [each.label for each in busy]
        names = Names(self.drawn), Names(self.drawn)
        for one, other in zip(quiet, busy, strict=True):
            if self._note(f"{viewer}, {one.label} differs", names[0](one.text), names[1](other.text)):
                names = Names(self.drawn), Names(self.drawn)  # Or one id too many would spoil all that follows.

    def _note(self, what, one, other):
        if one != other:
            lines = difflib.unified_diff(*(text.replace("><", ">\n<").splitlines() for text in (one, other)), n=0)
            self.leaks.append("\n".join([what, *(line[:200] for line in islice(lines, 2, 14))]))
        return one != other
