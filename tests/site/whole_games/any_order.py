"""Players and a meddling leader, who do whatever the site offers them in any order."""

from dataclasses import dataclass
from datetime import timedelta
from functools import cache

from django.utils import timezone

from forum import actions as forum
from forum.policy import NotAllowed
from game_core import LEADER
from game_core.events import ResultPublished
from tests.play import member
from tests.site.desk.leader import Leader
from werewolf.games.deadlines import clock
from werewolf.games.deadlines.closer import close_due_phases
from werewolf.games.signup import signups


@dataclass
class Tick:
    """An answer that the site acknowledged."""

    seat: int
    ask: object
    targets: tuple
    phase: int
    step: str
    is_ballot: bool


class AnyOrder:
    def __init__(self, play, chance):
        self.play, self.chance, self.leader = play, chance, Leader(play)
        self.client = cache(play.client)
        self.ticks, self.remarks, self.done = [], [], []
        self.context = play.context

    def step(self):
        desk = self.context.view(LEADER)
        results = [entry for entry in desk.entries if isinstance(entry.event, ResultPublished)]
        # Leaning towards results that rest on answers, and towards taking each back once, lets few games meet much.
        is_first_result = results and not any(each.retracted and each.phase == results[-1].phase for each in results)
        weights = {
            self.answer: 3 if desk.answers or not desk.asks else 25,
            self.deadline: 7,
            self.talk: 2,
            self.retract: 8 if is_first_result else 1,
            self.pause_or_resume: 1,
            self.extend: 1.5,
            self.outage: 1,
            self.replace: 1.5,
            self.remove: 0.7,
            self.enter_or_void: 1.5,
        }
        [move] = self.chance.choices(list(weights), list(weights.values()))
        if move() is not False:
            self.done.append(move.__name__)
        self.context = self.play.context

    def answer(self):
        """A few players answer. Where votes are public most do, or the first day would end the game."""
        context = self.context
        share = 0.9 if context.view().phase.public_ballot else 0.5
        for seat in context.accounts if clock.takes_answers(context) else ():
            for ask in context.view(seat).asks:
                if context.is_composed and self.play.context.view().step.serial != context.view().step.serial:
                    return  # A majority has ended the day.
                is_open = len(ask.targets) >= ask.count and not (ask.answer and ask.answer.final)
                if is_open and self.chance.random() < share:
                    self._send(seat, ask, tuple(self.chance.sample(ask.targets, ask.count)))

    def _send(self, seat, ask, targets):
        context = self.context
        public, user = context.view(), context.accounts[seat]
        if ask.public:
            line = "Vote: {}" if context.has_free_votes else "[color=blue]{}[/color]"
            post = forum.reply(user, context.game_thread, line.format(context.names[targets[0]]))
            assert post.is_vote or "unchanged" in post.facts
        else:
            thread = context.seated[seat].thread
            written = thread.posts.count()
            fields = {"ask": ask.id, "target": targets or "nobody", "step": public.step.serial}
            self.client(user.username).post(self.play.url("games:answer"), fields)
            receipt = thread.posts.get(number=written + 2).source
            assert receipt.startswith("✅"), receipt
        self.ticks.append(Tick(seat, ask, targets, public.phase.number, public.step.id, ask.id == public.phase.ballot))

    def talk(self):
        context = self.context
        teams = [(context.game.rooms.get(key=key).thread, seats) for key, seats in context.view(LEADER).rooms.items()]
        for thread, seats in [*teams, (context.game_thread, context.view().alive)]:
            text = f"Remark number {len(self.remarks)}."
            try:
                for seat in seats[:1]:
                    forum.reply(context.accounts[seat], thread, text)
                    self.remarks.append(text)
            except NotAllowed:
                assert thread == context.game_thread

    def deadline(self):
        if self.context.game.due_at is None:
            return self.pause_or_resume()
        return self.play.reach_deadline()

    def outage(self):
        if self.context.game.due_at is None:
            return False
        self.play.clock.move_to(self.context.game.due_at + timedelta(minutes=20))
        close_due_phases()
        return self.chance.random() < 0.5 and self._rule("close")

    def retract(self):
        return self._rule("retract")

    def pause_or_resume(self):
        if self.context.game.clock == "paused":
            return self._more_time("resume", deadline=self._later())
        return self._more_time("pause")

    def extend(self):
        reopen = {"reopen": "on"} if self.chance.random() < 0.5 else {}
        return self._more_time("deadline", deadline=self._later(), **reopen)

    def _more_time(self, route, **choices):
        """The desk says that answers are taken, so they are; or that the night stays closed, so it does."""
        stays_closed = "actions stay closed" in self.leader.previews(route, **choices)[0]
        before = self.play.context.view().step
        if not self._rule(route, **choices):
            return False
        context = self.play.context
        assert context.game.is_over or clock.takes_answers(context)
        if stays_closed:
            assert context.view().step == before
        else:
            assert context.game.is_over or not context.view(LEADER).late_asks
        return True

    def _later(self):
        start = max(timezone.now(), self.context.game.deadline)
        with timezone.override(member("Leader").time_zone):
            return f"{timezone.localtime(start + timedelta(hours=3)):%Y-%m-%dT%H:%M}"

    def replace(self):
        reserve = member(f"Reserve{len(self.context.players)}")
        signups.sign_up(self.play.id, reserve, "reserve")
        return self._rule("replace", seat=self.chance.choice(list(self.context.accounts)), reserve=reserve.username)

    def remove(self):
        return self._rule("remove", seat=self.chance.choice(list(self.context.accounts)))

    def enter_or_void(self):
        desk = self.context.view(LEADER)
        if not (asks := [ask for ask in desk.asks + desk.late_asks if len(ask.targets) >= ask.count]):
            return False
        ask = self.chance.choice(asks)
        targets = {f"target_{n}": each for n, each in enumerate(self.chance.sample(ask.targets, ask.count), 1)}
        route = self.chance.choice(["enter_answer", "void_answer"]) if ask.answer else "enter_answer"
        return self._rule(route, question=f"{ask.seats[0]}:{ask.id}", **targets)

    def _rule(self, route, **choices):
        """Confirms a correction, if the desk offers it."""
        _page, fields = self.leader.previews(route, **choices)
        if not fields["seen"]:
            return False
        assert self.leader.client.post(self.leader.url(route), fields | {"reason": "Fair"}).status_code == 302
        return True
