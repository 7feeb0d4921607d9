"""Undoing a deal or a result, and ending the game."""

from dataclasses import replace

from django import forms
from django.http import QueryDict
from django.utils.text import capfirst
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

import game_core
from forum.models import Persona
from game_core import LEADER, RULESETS
from werewolf.desk.corrections.answers import NOBODY
from werewolf.desk.corrections.correction import Correction, Plan, pick
from werewolf.desk.forecast import Line
from werewolf.desk.rulings import tell_everyone
from werewolf.games import dealing, progress
from werewolf.games.models import Game
from werewolf.games.village import Village

_ALL_IS_OPENED = gettext_lazy("All roles, answers and team rooms are opened to everyone. This cannot be undone.")


class DealAgain(Correction):
    route, title = "deal_again", gettext_lazy("Deal again")

    @classmethod
    def is_possible(cls, village: Village) -> bool:
        return village.game.status == Game.Status.DEALT

    def plan(self) -> Plan:
        anew = Line(_("Everyone keeps his seat, gets a new role by lot, and has to confirm it again."))
        return Plan(
            _("The leader has dealt again."),
            lambda leader, reason: dealing.deal_again(self.game.pk, reason=reason),
            [anew],
        )


class Retract(Correction):
    route, title, is_grave = "retract", gettext_lazy("Take back the last result"), True

    def plan(self) -> Plan:
        village, words = self.village, self.village.words
        records = game_core.retract(village.log)
        after = game_core.view(village.log.extended(records), LEADER)
        summary = _("The leader has taken back a result ({phase}).").format(phase=words.phase(after.phase))
        more = [Line(_("Its answers still stand, and it gets a new deadline. Answers for a later phase are dropped."))]
        if revived := [seat for seat in after.alive if seat not in village.view().alive]:
            more.append(Line(_("Back among the living: {names}.").format(names=words.names(revived))))
        warning = _("What was seen stays seen: the roles that were shown, and whatever the dead have read since.")
        return replace(self.move(summary, records, *more), warning=warning)


class End(Correction):
    route, title, is_grave = "end", gettext_lazy("End the game"), True

    def choices(self, sent: QueryDict) -> dict[str, forms.Field]:
        words = self.village.words
        sides = [(side, str(capfirst(words.side(side)))) for side in RULESETS[self.game.ruleset].sides]
        return {"side": pick(_("Who wins"), [*sides, (NOBODY, str(capfirst(words.side(None))))])}

    def plan(self) -> Plan:
        side = None if self.cleaned_data["side"] == NOBODY else self.cleaned_data["side"]
        summary = _("The leader has ended the game.") + " " + self.village.words.victory(side)
        return replace(self.move(summary, game_core.end(self.village.log, side)), warning=str(_ALL_IS_OPENED))


class Cancel(Correction):
    route, title, is_grave = "cancel", gettext_lazy("Cancel the game"), True

    @classmethod
    def is_possible(cls, village: Village) -> bool:
        return not village.game.is_over

    def plan(self) -> Plan:
        village, summary = self.village, _("The leader has cancelled the game.")
        if self.game.is_live:
            return replace(self.move(summary, game_core.cancel(village.log)), warning=str(_ALL_IS_OPENED))

        def call_off(leader: Persona, reason: str) -> None:
            progress.finish(village, cancelled=True)
            tell_everyone(village, summary, reason)

        return Plan(summary, call_off, [Line(_("The sign-up closes, and no roles are dealt. This cannot be undone."))])
