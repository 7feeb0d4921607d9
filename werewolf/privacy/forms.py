from django import forms
from django.utils.translation import gettext_lazy as _

from forum.markup import MarkupError, clean_text, parse
from werewolf.accounts.forms import PasswordCheckForm
from werewolf.accounts.models import User


class BBCodeField(forms.CharField):
    def clean(self, value: str | None) -> str:
        source = clean_text(super().clean(value))
        try:
            parse(source)
        except MarkupError as error:
            raise forms.ValidationError(str(error)) from None
        return source


class SiteForm(forms.Form):
    name = forms.CharField(
        label=_("Name of the site"), help_text=_("Shown on every page and in every email."), max_length=40
    )
    policy = BBCodeField(
        label=_("Privacy page"),
        help_text=_(
            "BBCode, as in a post. Leave it as it is, or empty it, and everyone reads the standard text in their own "
            "language."
        ),
        required=False,
        widget=forms.Textarea(attrs={"rows": 14}),
    )
    imprint = BBCodeField(
        label=_("Legal notice"),
        help_text=_("Who runs this site and how to reach them. The law of some countries requires it."),
        required=False,
        widget=forms.Textarea(attrs={"rows": 6}),
    )

    def clean_name(self) -> str:
        # It goes into the subject of mails, which is one line.
        return " ".join(self.cleaned_data["name"].split())


class AppointmentForm(PasswordCheckForm):
    member = forms.CharField(label=_("The member's name"), max_length=100)
    field_order = ["member", "password"]

    def clean_member(self) -> User:
        member = User.objects.named(self.cleaned_data["member"])
        if not member:
            raise forms.ValidationError(_("Nobody here has that name."))
        return member


class DeletionForm(PasswordCheckForm):
    understood = forms.BooleanField(label=_("I understand that this cannot be undone."))
