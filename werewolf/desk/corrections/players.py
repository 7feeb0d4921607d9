"""Taking someone off the list, removing a player, and giving his seat to a reserve."""

from dataclasses import replace

from django import forms
from django.http import QueryDict
from django.utils import translation
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

import game_core
from forum.models import Persona
from moderation import cards
from werewolf.accounts.models import User
from werewolf.desk import replacing
from werewolf.desk.absences import secrecy_warning
from werewolf.desk.corrections.correction import FOR_THOSE_CONCERNED, Correction, Plan, pick
from werewolf.desk.forecast import ForecastLine
from werewolf.desk.rulings import tell_outsider
from werewolf.games.context import GameContext
from werewolf.games.models import Game, Player, Signup
from werewolf.games.signup import signups


class StrikeOff(Correction):
    route, title = "strike_off", gettext_lazy("Take someone off the list")
    who_reads_the_reason = FOR_THOSE_CONCERNED

    @classmethod
    def is_possible(cls, context: GameContext) -> bool:
        return not (context.game.is_over or context.game.is_practice)

    def choices(self, sent: QueryDict) -> dict[str, forms.Field]:
        lists = signups.lists_of(self.context)
        unseated = lists.reserves if self.game.is_live else lists.playing + lists.reserves
        self.people = {signup.account.username: signup.account for signup in unseated}
        return {"name": pick(_("Who"), [(name, name) for name in self.people])}

    def plan(self) -> Plan:
        user = self.people[self.cleaned_data["name"]]

        def strike_off(leader: Persona, reason: str) -> None:
            signups.sign_up(self.game.pk, user, Signup.Wish.LEAVE)
            tell_outsider(self.context, user, gettext_lazy("The leader has taken you off the list."), reason)

        summary = _("The leader has taken {name} off the list.").format(name=user.username)
        moves_up = ForecastLine(_("Everyone below moves up. The player is told, and can sign up again at the bottom."))
        return Plan(summary, strike_off, [moves_up])


class Dismissal(Correction):
    """A player leaves the game, and may be barred from the next."""

    def choices(self, sent: QueryDict) -> dict[str, forms.Field]:
        staying = [each for each in self.context.seated if each.stage in (Player.Stage.ALIVE, Player.Stage.DYING)]
        fields = {"seat": pick(_("Which player"), [(each.seat, each.persona.name) for each in staying]), **self.more()}
        if not self.game.is_practice:
            fields["bar"] = forms.BooleanField(
                label=_("Also bar this player from the next game"),
                help_text=_("The red card stays sealed, and takes effect when this game ends."),
                required=False,
            )
        return fields

    def more(self) -> dict[str, forms.Field]:
        return {}

    def dismiss(self, player: Player) -> Plan:
        raise NotImplementedError

    @property
    def fingerprint(self) -> str:
        """Leaves the bar out. Its box says all that it does, so it can be ticked while confirming."""
        return self.fingerprint_of(self.dismiss(self.context.seated[int(self.cleaned_data["seat"])]))

    def plan(self) -> Plan:
        player = self.context.seated[int(self.cleaned_data["seat"])]
        plan, user = self.dismiss(player), self.context.accounts.get(player.seat)
        if not (user and self.cleaned_data.get("bar")):
            return plan

        def bar_and_dismiss(leader: Persona, reason: str) -> None:
            self._bar(user, leader, reason)  # First, since the dismissal may end the game, which unseals the card.
            plan.carry_out(leader, reason)

        barred = _("{name} is barred from the next game.").format(name=player.persona.name)
        summary = f"{plan.summary} {barred}"
        return replace(plan, summary=summary, carry_out=bar_and_dismiss)

    def _bar(self, user: User, leader: Persona, reason: str) -> None:
        with translation.override(user.language):
            why = _("Removed from “{game}”: {reason}").format(game=self.game.title, reason=reason)
        scope = next(iter(signups.card_scopes(self.game)), "")
        cards.give_red_card(user, why, given_by=leader.account, scope=scope, sealed_by=self.game.pk)


class Remove(Dismissal):
    route, title, is_grave = "remove", gettext_lazy("Remove a player"), True

    def dismiss(self, player: Player) -> Plan:
        summary = _("The leader has removed {name} from the game.").format(name=player.persona.name)
        return self.move(summary, game_core.remove(self.context.log, player.seat), seat=player.seat)


class Replace(Dismissal):
    route, title = "replace", gettext_lazy("Replace a player")

    @classmethod
    def is_possible(cls, context: GameContext) -> bool:
        return context.game.is_live and not context.game.is_practice

    def more(self) -> dict[str, forms.Field]:
        self.reserves = {each.account.username: each.account for each in signups.lists_of(self.context).reserves}
        reserve = pick(_("Which reserve"), [(name, name) for name in self.reserves])
        reserve.initial = next(iter(self.reserves), None)
        if not self.reserves:
            reserve.help_text = _("There are no reserves. Anyone can still sign up as one, in the sign-up thread.")
        return {"reserve": reserve}

    def dismiss(self, player: Player) -> Plan:
        context, user, name = self.context, self.reserves[self.cleaned_data["reserve"]], player.persona.name
        replacing.check_replacement(context, player, user)
        consequences = [
            ForecastLine(
                _("The replacement gets the role, its rooms and everything it has learned, and a new private thread.")
            ),
            ForecastLine(_("{name} can no longer read any of it. Missed rounds do not carry over.").format(name=name)),
        ]
        if self.game.is_anonymous:
            consequences.append(ForecastLine(_("The replacement gets their own alias, and only that is announced.")))
        elif self.game.status == Game.Status.DEALT:
            consequences.append(
                ForecastLine(_("Whoever leaves may have seen the role. You can deal again afterwards."))
            )
        return Plan(
            _("{newcomer} replaces {name}.").format(newcomer=user.username, name=name),
            lambda leader, reason: replacing.replace_player(context, player, user, leader, reason),
            consequences,
            warning=secrecy_warning(context, player.seat),
            seat=player.seat,
        )
