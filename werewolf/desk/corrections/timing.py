"""Stopping the clock, and moving a deadline."""

from collections.abc import Callable
from dataclasses import replace
from datetime import datetime, timedelta

from django import forms
from django.http import QueryDict
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

import game_core
from forum.models import Persona
from forum.policy import NotAllowed
from game_core import LEADER, Pace
from game_core.rulesets.composed.night import REVIEW
from werewolf.desk.corrections.correction import Correction, Plan
from werewolf.desk.corrections.results import learned_already
from werewolf.desk.forecast import ForecastLine, lines_of
from werewolf.desk.rulings import tell_everyone
from werewolf.games.context import GameContext
from werewolf.games.deadlines import clock
from werewolf.games.models import Game
from werewolf.games.results import progress
from werewolf.rulebook.schedules import LATE, pace_of

Clock = Game.Clock
FURTHEST = timedelta(days=60)


def _clock_is(context: GameContext, *states: str) -> bool:
    game = context.game
    return game.status == Game.Status.RUNNING and game.deadline is not None and game.clock in states


class ClockCorrection(Correction):
    def reopening(self, summary: str, set_clock: Callable[[], None], then: ForecastLine) -> Plan:
        """The plan for more time after the deadline: the step that has closed takes answers again."""
        context = self.context
        records = game_core.reopen(context.log)
        warnings = [learned_already(context, context.log.extended(records))]
        if context.view(LEADER).asks:
            warnings.append(_("Whoever was asked to break a tie has seen who is tied."))
        plan = self.move(summary, records, then)

        def reopen(leader: Persona, reason: str) -> None:
            # First, so that the notice of the reopening names no deadline but the leader's own.
            clock.stop_clock(context, Clock.PAUSED, until=None)
            plan.carry_out(leader, reason)
            if not context.game.is_over:
                set_clock()
                tell_everyone(context, summary, "")

        return replace(plan, carry_out=reopen, warning="\n\n".join(warnings).strip())

    @property
    def is_after_night(self) -> bool:
        """Whether this is the late step or the review. Time given to those is for the witch or the leader."""
        return self.context.view().step.id in (LATE, REVIEW)

    @property
    def is_in_gap(self) -> bool:
        """Whether only a result is awaited, so that more time is meant for the vote that has closed."""
        return self.context.view().step.pace is Pace.GAP and not self.is_after_night


class Pause(ClockCorrection):
    route, title = "pause", gettext_lazy("Pause the game")

    @classmethod
    def is_possible(cls, context: GameContext) -> bool:
        """Whether the game can be paused. A pause lifts the cut-off, so after it one would let late answers in."""
        return _clock_is(context, Clock.TICKING) and clock.takes_answers(context)

    def plan(self) -> Plan:
        summary = _("The leader has paused the game.")

        no_deadline = ForecastLine(_("No deadline runs until you resume. Players can still vote and act."))
        if self.is_in_gap:
            return self.reopening(summary, lambda: None, no_deadline)
        if self.is_after_night:
            no_deadline = ForecastLine(_("No deadline runs until you resume. The night's actions stay closed."))

        def pause(leader: Persona, reason: str) -> None:
            clock.stop_clock(self.context, Clock.PAUSED, until=None)
            tell_everyone(self.context, summary, reason)

        return Plan(summary, pause, [no_deadline])


class MoveDeadline(ClockCorrection):
    route, title = "deadline", gettext_lazy("Extend or shorten the phase")

    @classmethod
    def is_possible(cls, context: GameContext) -> bool:
        return _clock_is(context, Clock.TICKING, Clock.HELD, Clock.AWAITING_STORY)

    def choices(self, sent: QueryDict) -> dict[str, forms.Field]:
        deadline = forms.DateTimeField(
            label=_("The new deadline"),
            help_text=_("In your own time zone: {zone}.").format(zone=timezone.get_current_timezone_name()),
            initial=self._suggestion(),
            widget=forms.DateTimeInput({"type": "datetime-local"}, "%Y-%m-%dT%H:%M"),
        )
        if self.is_after_night:
            label = _("Reopen the night until then, so that everyone can change their actions")
            return {"deadline": deadline, "reopen": forms.BooleanField(label=label, required=False)}
        if not self.is_in_gap:
            return {"deadline": deadline}
        only_result = forms.BooleanField(label=_("Keep the vote closed, and move only the result"), required=False)
        return {"deadline": deadline, "only_result": only_result}

    def plan(self) -> Plan:
        context, deadline, now = self.context, self.cleaned_data["deadline"], timezone.now()
        if deadline <= max(now, self.game.opens_at or now):
            raise NotAllowed(_("Choose a time that is still to come, after this phase has opened."))
        if deadline > now + FURTHEST:
            raise NotAllowed(_("Choose a time within {days} days.").format(days=FURTHEST.days))
        time = clock.format_time(context, deadline)
        taken = ForecastLine(_("Players can vote and act until then. Later phases follow the calendar again."))
        if self.is_in_gap:
            if not self.cleaned_data["only_result"]:
                summary = _("The leader has extended this phase. It now lasts until {time}.").format(time=time)
                return self.reopening(summary, lambda: clock.set_deadline(context, deadline), taken)
            taken = ForecastLine(_("The vote stays closed, and the result follows then."))
        if self.is_after_night:
            if self.cleaned_data["reopen"]:
                summary = _("The leader has reopened the night. Actions are taken until {time}.").format(time=time)
                again = ForecastLine(_("Whatever follows the night's deadline then runs again, at its full length."))
                return self.reopening(summary, lambda: clock.set_deadline(context, deadline), again)
            taken = ForecastLine(_("Only this step moves. The night's actions stay closed."))
        summary = self._announcement(deadline).format(time=time)

        def move(leader: Persona, reason: str) -> None:
            if self.game.night_ban_until and self.game.opens_at:
                self.game.night_ban_until = min(deadline, context.schedule.next_morning(self.game.opens_at))
            clock.set_deadline(context, deadline)
            tell_everyone(context, summary, reason)

        return Plan(summary, move, [taken])

    def _announcement(self, deadline: datetime) -> str:
        if deadline == self.game.deadline:
            raise NotAllowed(_("That is the deadline already."))
        if self.game.deadline and deadline < self.game.deadline:
            return _("The leader has shortened this phase. It now lasts until {time}.")
        return _("The leader has extended this phase. It now lasts until {time}.")

    def _suggestion(self) -> datetime:
        """The present deadline, unless a pause has eaten over half of the time that was left."""
        game, now = self.game, timezone.now()
        if game.deadline and game.deadline > now and game.deadline - now >= now - (game.clock_stopped_at or now):
            return game.deadline
        return self.context.schedule.deadline(now, pace_of(self.context.view().step))


class Resume(MoveDeadline):
    route, title = "resume", gettext_lazy("Resume the game")

    @classmethod
    def is_possible(cls, context: GameContext) -> bool:
        return _clock_is(context, Clock.PAUSED)

    def _announcement(self, deadline: datetime) -> str:
        return _("The pause is over. This phase lasts until {time}.")


class CloseHeld(Correction):
    route, title = "close", gettext_lazy("Close the phase now")

    @classmethod
    def is_possible(cls, context: GameContext) -> bool:
        return _clock_is(context, Clock.HELD)

    def plan(self) -> Plan:
        context, summary = self.context, _("The leader has closed this phase with the votes and actions that were in.")

        def close(leader: Persona, reason: str) -> None:
            tell_everyone(context, summary, reason)
            progress.close_step(context)

        return Plan(summary, close, lines_of(context, game_core.preview(context.log)))
