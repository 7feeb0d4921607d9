from typing import Any

from django import forms
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from forum.markup import fold
from werewolf.accounts.actions import create_account
from werewolf.accounts.joining import actions
from werewolf.accounts.joining.models import Admission, InvitationLink
from werewolf.accounts.models import User

INVITATION = "invitation"  # In the session of someone who has followed a link.


class Newcomer:
    """The rules as they apply to one visitor."""

    def __init__(self, request: HttpRequest) -> None:
        self.rules = Admission.current()
        self.invitation = InvitationLink.usable().filter(pk=request.session.get(INVITATION, "")).first()
        self.may_register = bool(self.invitation) or self.rules.way != Admission.Way.INVITATION
        self.needs_approval = not self.invitation and self.rules.way == Admission.Way.APPROVAL
        self.question = "" if self.invitation else self.rules.question


class NewcomerFields(forms.Form):
    """Adds to a registration form what the rules ask of a newcomer, and creates the account under those rules."""

    def __init__(self, *args: Any, newcomer: Newcomer, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.newcomer = newcomer
        if newcomer.question:
            hint = _("This keeps bots out.")
            self.fields["answer"] = forms.CharField(label=newcomer.question, help_text=hint, max_length=200)
        if newcomer.needs_approval:
            self.fields["introduction"] = forms.CharField(
                label=_("Who are you?"),
                help_text=_("An administrator reads this, and approves your account before you can log in."),
                widget=forms.Textarea({"rows": 3}),
                max_length=500,
                required=False,
            )

    def clean_answer(self) -> str:
        if _plain(self.cleaned_data["answer"]) not in accepted_answers(self.newcomer.rules.answers):
            raise forms.ValidationError(_("That is not the answer."))
        return str(self.cleaned_data["answer"])

    def clean(self) -> dict[str, Any] | None:
        if self.data.get("homepage"):  # People do not see this field, and bots fill in all that they find.
            self.add_error(None, _("A hidden field was filled in, as bots do. Send the form again."))
        return super().clean()

    def create(self, **account_fields: Any) -> User:
        """Creates the account, or raises `NotAllowed`."""
        newcomer = self.newcomer

        def admit(user: User) -> None:
            if newcomer.invitation:
                actions.use(newcomer.invitation)
            elif newcomer.needs_approval:
                actions.apply(user, self.cleaned_data["introduction"])

        return create_account(is_active=not newcomer.needs_approval, admit=admit, **account_fields)


def accepted_answers(answers: str) -> set[str]:
    return {_plain(answer) for answer in answers.split(",")} - {""}


def _plain(answer: str) -> str:
    return "".join(filter(str.isalnum, fold(answer)))


class AdmissionForm(forms.Form):
    way = forms.ChoiceField(label=_("Who may join"), choices=Admission.Way.choices, widget=forms.RadioSelect)
    question = forms.CharField(
        label=_("A question against bots"),
        help_text=_("Optional. Ask something that your community knows."),
        max_length=200,
        required=False,
    )
    answers = forms.CharField(
        label=_("Right answers"),
        help_text=_("Put commas between them. Case, accents and spaces do not matter."),
        max_length=200,
        required=False,
    )
    members_only = forms.BooleanField(
        label=_("Only members may read the site"),
        help_text=_("Guests can still play round a table."),
        required=False,
    )

    def clean_answers(self) -> str:
        if self.cleaned_data.get("question") and not accepted_answers(self.cleaned_data["answers"]):
            raise forms.ValidationError(_("A question needs at least one right answer."))
        return str(self.cleaned_data["answers"])


class InvitationForm(forms.Form):
    label = forms.CharField(label=_("Who it is for"), max_length=60, required=False)
    uses = forms.IntegerField(label=_("How many people may use it"), min_value=1, max_value=1000, initial=1)
    days = forms.IntegerField(label=_("For how many days"), min_value=1, max_value=365, initial=7)
