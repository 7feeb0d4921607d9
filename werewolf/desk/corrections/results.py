"""Undoing a deal or a result, and ending the game."""

from dataclasses import replace

from django import forms
from django.http import QueryDict
from django.utils.text import capfirst
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

import game_core
from forum.models import Persona
from game_core import LEADER
from werewolf.desk.corrections.answers import NOBODY
from werewolf.desk.corrections.correction import Correction, Plan, pick
from werewolf.desk.forecast import ForecastLine
from werewolf.desk.rulings import tell_everyone
from werewolf.games.answers.free_votes import standing_majority
from werewolf.games.context import GameContext
from werewolf.games.dealing import seating
from werewolf.games.models import Game
from werewolf.games.results import progress, retractions

_ALL_IS_OPENED = gettext_lazy(
    "All roles, votes, night actions and team rooms are revealed to everyone. This cannot be undone."
)


class DealAgain(Correction):
    route, title = "deal_again", gettext_lazy("Deal again")

    @classmethod
    def is_possible(cls, context: GameContext) -> bool:
        return context.game.status == Game.Status.DEALT

    def plan(self) -> Plan:
        anew = ForecastLine(_("Everyone stays in the game, gets a new random role, and has to confirm it again."))
        return Plan(
            _("The leader has dealt again."),
            lambda leader, reason: seating.deal_again(self.game.pk, reason=reason),
            [anew],
        )


def learned_already(context: GameContext, log: game_core.GameLog) -> str:
    """Warns of what players have learned in private, and would still know once this log has taken it back."""
    if not (secrets := retractions.secrets_undone(context, log)):
        return ""
    text = _("Players have been told this already, and whoever now chooses differently learns a second secret:")
    return "\n".join([text, *(f"• {secret}" for secret in secrets)])


class Retract(Correction):
    route, title, is_grave = "retract", gettext_lazy("Take back the last result"), True

    def plan(self) -> Plan:
        context, words = self.context, self.context.words
        records = game_core.retract(context.log)
        log = context.log.extended(records)
        after = game_core.view(log, LEADER)
        summary = _("The leader has taken back a result ({phase}).").format(phase=words.phase(after.phase))
        more = [
            ForecastLine(_("Its votes and actions still count, and it gets a new deadline.")),
            ForecastLine(
                _("Votes and actions for the next phase count again when it begins, if they are still allowed.")
            ),
        ]
        if revived := [seat for seat in after.alive if seat not in context.view().alive]:
            more.append(ForecastLine(_("Back among the living: {names}.").format(names=words.names(revived))))
        warning = _("What was seen stays seen: the roles that were shown, and whatever the dead have read since.")
        plan = replace(
            self.move(summary, records, *more), warning=f"{warning}\n\n{learned_already(context, log)}".strip()
        )
        return self._with_majority(plan) if context.has_free_votes and standing_majority(after) else plan

    def _with_majority(self, plan: Plan) -> Plan:
        """Adds what ends a day that reopens with its deciding vote still standing."""
        notice = _(
            "The majority still stands, but the day goes on. It ends with the next vote that makes or repeats a "
            "majority, or else at the deadline."
        )
        advice = _("If one of these votes should not count, void it straight after this.")

        def retract(leader: Persona, reason: str) -> None:
            plan.carry_out(leader, reason)
            tell_everyone(self.context, notice, "")

        return replace(plan, carry_out=retract, consequences=[*plan.consequences, ForecastLine(f"{notice} {advice}")])


class End(Correction):
    route, title, is_grave = "end", gettext_lazy("End the game"), True

    def choices(self, sent: QueryDict) -> dict[str, forms.Field]:
        words = self.context.words
        sides = [(side, str(capfirst(words.side(side)))) for side in self.context.rules.sides]
        return {"side": pick(_("Who wins"), [*sides, (NOBODY, str(capfirst(words.side(None))))])}

    def plan(self) -> Plan:
        side = None if self.cleaned_data["side"] == NOBODY else self.cleaned_data["side"]
        summary = _("The leader has ended the game.") + " " + self.context.words.victory(side)
        return replace(self.move(summary, game_core.end(self.context.log, side)), warning=str(_ALL_IS_OPENED))


class Cancel(Correction):
    route, title, is_grave = "cancel", gettext_lazy("Cancel the game"), True

    @classmethod
    def is_possible(cls, context: GameContext) -> bool:
        return not context.game.is_over

    def plan(self) -> Plan:
        context, summary = self.context, _("The leader has cancelled the game.")
        if self.game.is_live:
            return replace(self.move(summary, game_core.cancel(context.log)), warning=str(_ALL_IS_OPENED))

        def call_off(leader: Persona, reason: str) -> None:
            progress.finish(context, cancelled=True)
            tell_everyone(context, summary, reason)

        return Plan(
            summary, call_off, [ForecastLine(_("The sign-up closes, and no roles are dealt. This cannot be undone."))]
        )
