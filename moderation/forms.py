from __future__ import annotations

from collections.abc import Sequence
from datetime import timedelta
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext

from forum.models import Board, Persona
from moderation.models import Appeal, Report
from moderation.sanctions import USUAL_TERM, Kind, Penalty
from moderation.secrets import secrets

LONGEST_TEXT = 2000
MOST_GAMES = 20
TERMS_IN_DAYS = (1, 3, 7, 14, 30, 90, 365)
FOR_GOOD = "for_good"

Choices = Sequence[tuple[str, Any]]


class LongTextField(forms.CharField):
    """A text area without `maxlength`, with which a browser would silently cut off what is pasted."""

    widget = forms.Textarea(attrs={"rows": 3})

    def __init__(self, **options: Any) -> None:
        super().__init__(max_length=LONGEST_TEXT, **options)

    def to_python(self, value: Any) -> str:
        return (super().to_python(value) or "").replace("\r\n", "\n")

    def widget_attrs(self, widget: forms.Widget) -> dict[str, Any]:
        return {}


class ReportForm(forms.Form):
    reason = LongTextField(label=_("What is wrong with it?"))
    tells_secret = forms.BooleanField(
        label=_("This may give away a role or another secret of the game"),
        help_text=_("Then only a moderator who gives up joining this game can read it."),
        required=False,
    )

    def __init__(self, data: QueryDict | None, *, may_tell_secret: bool) -> None:
        super().__init__(data)
        if not may_tell_secret:
            del self.fields["tells_secret"]


class PenaltyForm(forms.Form):
    """A warning, red card or ban for one member."""

    kind = forms.ChoiceField(label=_("Penalty"), widget=forms.RadioSelect)
    games = forms.IntegerField(
        label=_("Games to sit out"), min_value=1, max_value=MOST_GAMES, initial=1, required=False
    )
    scope = forms.ChoiceField(label=_("Which games"), required=False)
    term = forms.ChoiceField(
        label=_("Expires after"),
        help_text=_("Usually a warning lasts 90 days, a red card a year, a ban 7 days and a suspension 30."),
        required=False,
    )
    sealed_by = forms.ChoiceField(
        label=_("Takes effect"),
        help_text=_("Seal it if it would give away a role. Nobody sees a sealed penalty, not even you."),
        required=False,
    )
    reason = LongTextField(label=_("Reason"), help_text=_("The member will read this."))

    def __init__(self, data: QueryDict | None, games: Choices, *, must_seal: bool = False) -> None:
        """`games` are the key and title of those that it can be sealed by."""
        super().__init__(data)
        sealed = [(key, _("When %(game)s ends") % {"game": title}) for key, title in games]
        self.forced_seal = games[0][0] if must_seal else ""
        self._offer("kind", [(kind.value, kind.label) for kind in USUAL_TERM])
        self._offer("scope", [("", _("Every game on the site")), *secrets().scopes()])
        self._offer("term", [("", _("The usual time")), *_terms(), (FOR_GOOD, _("Never"))])
        self._offer("sealed_by", [("", _("At once")), *sealed])
        if must_seal or not games:
            del self.fields["sealed_by"]

    def clean(self) -> None:
        if self.data.get("sealed_by") and "sealed_by" not in self.fields and not self.forced_seal:
            raise forms.ValidationError(_("That game has ended. Send this again and it takes effect at once."))

    def penalties(self) -> list[Penalty]:
        data = self.cleaned_data
        if not data.get("kind"):
            return []
        kind = Kind(data["kind"])
        term = _term(data["term"]) if data["term"] else USUAL_TERM[kind]
        games, scope = (data["games"] or 1, data["scope"]) if kind == Kind.RED_CARD else (0, "")
        return [Penalty(kind, data["reason"], term, games, scope, data.get("sealed_by", self.forced_seal))]

    def _offer(self, name: str, choices: Choices) -> None:
        field = self.fields[name]
        assert isinstance(field, forms.ChoiceField)
        field.choices = choices


class JudgementForm(PenaltyForm):
    """Closes a report, with whatever penalties follow from it."""

    hide = forms.ChoiceField(
        label=_("The post"), help_text=_("Hiding changes no vote. Only the leader's ruling does."), required=False
    )
    hide_reason = LongTextField(
        label=_("Why it is hidden"), help_text=_("Its author reads this at once."), required=False
    )
    answer = LongTextField(label=_("Answer to the reporter (optional)"), required=False)
    outcome = forms.ChoiceField(choices=Report.Outcome.choices)

    def __init__(self, data: QueryDict | None, report: Report, *, is_own: bool) -> None:
        seals = list(report.seals.order_by("title"))
        super().__init__(data, [(seal.game, seal.title) for seal in seals], must_seal=any(s.secret for s in seals))
        self.fields["kind"].required = self.fields["reason"].required = False
        self._offer("kind", [("", _("No penalty")), *((kind.value, kind.label) for kind in USUAL_TERM)])
        timed = [(days, _("Hide it for %(term)s") % {"term": term}) for days, term in _terms()]
        self._offer("hide", [("", _("Leave it as it is")), (FOR_GOOD, _("Hide it permanently")), *timed])
        if is_own:  # He has just said what is wrong. Another's words are never passed on.
            self.initial = {"reason": report.reason, "hide_reason": report.reason}
        author = report.post.author
        # An alias is offered every penalty, or the form would say whether its account still exists.
        if author.kind != Persona.Kind.ALIAS and author.account_id is None:
            del self.fields["kind"]

    def clean(self) -> None:
        super().clean()
        data = self.cleaned_data
        for choice, reason in (("kind", "reason"), ("hide", "hide_reason")):
            if data.get(choice) and data.get(reason) == "":
                self.add_error(reason, _("Give a reason."))
        if data.get("outcome") == Report.Outcome.DISMISSED and (data.get("kind") or data.get("hide")):
            raise forms.ValidationError(
                _("You chose a penalty. Uphold the report, or choose no penalty to dismiss it.")
            )

    def penalties(self) -> list[Penalty]:
        data = self.cleaned_data
        hiding = [Penalty(Kind.HIDDEN_POST, data["hide_reason"], _term(data["hide"]))] if data["hide"] else []
        return hiding + super().penalties()


class ReasonForm(forms.Form):
    reason = LongTextField(label=_("Reason"), help_text=_("The member will read this."))


class HideThreadForm(forms.Form):
    reason = LongTextField(label=_("Reason"), help_text=_("It goes in the moderators' log."))


class CancelGameForm(forms.Form):
    reason = LongTextField(
        label=_("Reason"), help_text=_("It is posted under the sign-up, and goes in the moderators' log.")
    )


class ShowThreadForm(forms.Form):
    board = forms.ModelChoiceField(Board.objects.all(), label=_("Board"))


class AppealForm(forms.Form):
    plea = LongTextField(label=_("Why should it be lifted?"), help_text=_("You can appeal only once."))


class AppealDecisionForm(forms.Form):
    answer = LongTextField(label=_("Your answer"), help_text=_("The member will read this."))
    verdict = forms.ChoiceField(choices=Appeal.Verdict.choices)


def _terms() -> list[tuple[str, str]]:
    return [(str(days), ngettext("%(days)d day", "%(days)d days", days) % {"days": days}) for days in TERMS_IN_DAYS]


def _term(choice: str) -> timedelta | None:
    return None if choice == FOR_GOOD else timedelta(days=int(choice))
