"""Letting in a co-leader or a spectator, by name."""

from django import forms
from django.http import QueryDict
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from forum import names
from forum.models import Persona
from forum.policy import NotAllowed
from werewolf.accounts.models import User
from werewolf.desk.corrections.correction import FOR_THOSE_CONCERNED, Correction, Plan, pick
from werewolf.desk.forecast import ForecastLine
from werewolf.desk.invitations import check_may_lead
from werewolf.desk.models import Invitation
from werewolf.desk.rulings import tell_outsider
from werewolf.games.context import GameContext
from werewolf.games.models import Game
from werewolf.games.threads import rooms


class GuestCorrection(Correction):
    who_reads_the_reason = FOR_THOSE_CONCERNED

    def choices(self, sent: QueryDict) -> dict[str, forms.Field]:
        return {"name": forms.CharField(label=_("The member's name"), max_length=100)}

    def member(self) -> User:
        name = self.cleaned_data["name"].removeprefix("@")
        if len(found := names.named(name, names.addressable(None))) == 1:
            return User.objects.get(personas=found[0])
        message = _("Nobody here is called “%(name)s”.") % {"name": name}
        if near := names.completions(name, None):
            message += " " + _("Did you mean %(names)s?") % {"names": ", ".join(near)}
        raise NotAllowed(message)


class Invite(GuestCorrection):
    route, title = "invite", gettext_lazy("Invite a co-leader")

    @classmethod
    def is_possible(cls, context: GameContext) -> bool:
        return not (context.game.is_over or context.game.is_practice)

    def plan(self) -> Plan:
        game, user = self.game, self.member()
        check_may_lead(self.context, user)
        if game.invitations.filter(account=user).exists():
            raise NotAllowed(_("{name} has been invited already.").format(name=user.username))

        def invite(leader: Persona, reason: str) -> None:
            Invitation.objects.create(game=game, account=user, reason=reason)
            news, url = (
                gettext_lazy("You are invited to help lead this game."),
                reverse("desk:invitation", args=[game.pk]),
            )
            tell_outsider(self.context, user, news, reason, url)

        summary = _("The leader has invited {name} to lead too.").format(name=user.username)
        powers = _("A co-leader sees every secret, can do all that you can, and cannot play in this game.")
        return Plan(
            summary,
            invite,
            [ForecastLine(powers), ForecastLine(_("Nothing changes until the invitation is accepted."))],
        )


class Uninvite(Correction):
    route, title = "uninvite", gettext_lazy("Withdraw an invitation")
    who_reads_the_reason = FOR_THOSE_CONCERNED

    @classmethod
    def is_possible(cls, context: GameContext) -> bool:
        return not context.game.is_over and context.game.invitations.exists()

    def choices(self, sent: QueryDict) -> dict[str, forms.Field]:
        invited = self.game.invitations.select_related("account").order_by("account__username")
        self.invitations = {invitation.account.username: invitation for invitation in invited}
        return {"name": pick(_("Who"), [(name, name) for name in self.invitations])}

    def plan(self) -> Plan:
        invitation = self.invitations[self.cleaned_data["name"]]

        def withdraw(leader: Persona, reason: str) -> None:
            invitation.delete()
            tell_outsider(self.context, invitation.account, gettext_lazy("Your invitation is withdrawn."), reason)

        summary = _("The leader has withdrawn the invitation to {name}.").format(name=invitation.account.username)
        return Plan(summary, withdraw, [])


class Admit(GuestCorrection):
    route, title = "admit", gettext_lazy("Admit a spectator")

    @classmethod
    def is_possible(cls, context: GameContext) -> bool:
        return context.game.status == Game.Status.RUNNING and not context.game.is_practice

    def plan(self) -> Plan:
        context, user = self.context, self.member()
        if context.is_led_by(user) or any(player.persona.account_id == user.pk for player in context.players):
            raise NotAllowed(_("Those who lead or have played in this game cannot be its spectators."))

        def admit(leader: Persona, reason: str) -> None:
            url = rooms.watch(self.game.pk, user, admitted=True).get_absolute_url()
            tell_outsider(context, user, gettext_lazy("You have been admitted to the spectators' room."), reason, url)

        summary = _("The leader has admitted {name} as a spectator.").format(name=user.username)
        if not self.game.dead_see_roles:
            return Plan(summary, admit, [ForecastLine(_("In this game the spectators see no secrets."))])
        warning = _("In this game the spectators see every role, and can no longer stand in for a player.")
        return Plan(summary, admit, [], warning)
