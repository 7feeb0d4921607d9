# allauth is not typed.
# mypy: allow-subclassing-any
"""allauth's forms in our words, and the forms of the settings pages."""

from typing import TYPE_CHECKING, Any

from allauth.account import forms as allauth
from allauth.account.adapter import get_adapter
from allauth.account.utils import filter_users_by_email, setup_user_email
from django import forms
from django.conf import settings
from django.http import HttpRequest
from django.utils.translation import get_language
from django.utils.translation import gettext_lazy as _

from werewolf.accounts import names
from werewolf.accounts.joining.forms import NewcomerFields
from werewolf.accounts.models import User
from werewolf.accounts.time_zones import browser_zone, zone_choices

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

NEW_PASSWORD = {"password1": _("New password"), "password2": _("Repeat the new password")}
PASSWORD_HINT = {"password1": _("At least 8 characters.")}
NAME_HINT = _("Others see this name and type it to vote for you.")


def asks_for_verification() -> bool:
    return bool(settings.ACCOUNT_EMAIL_VERIFICATION == "mandatory")


class Reworded(forms.Form):
    """Replaces allauth's labels, some of which are translated formally, and drops its placeholders."""

    labels: "dict[str, StrOrPromise]" = {}
    hints: "dict[str, StrOrPromise]" = {}

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for name, field in self.fields.items():
            field.label = self.labels.get(name, field.label)
            field.help_text = self.hints.get(name, "")
            field.widget.attrs.pop("placeholder", None)


class AccountForm(Reworded, allauth.SignupForm):
    labels = {
        "username": _("Name"),
        "email": _("E-mail address"),
        "password1": _("Password"),
        "password2": _("Repeat the password"),
    }
    hints = {"username": NAME_HINT, "email": _("Other members never see it."), **PASSWORD_HINT}

    def account_fields(self, request: HttpRequest) -> dict[str, Any]:
        return {
            "name": self.cleaned_data["username"],
            "email": self.cleaned_data["email"],
            "password": self.cleaned_data["password1"],
            "language": get_language(),
            "time_zone": browser_zone(request),
        }


class SignupForm(NewcomerFields, AccountForm):
    def save(self, request: HttpRequest) -> User:
        user = self.create(**self.account_fields(request))
        setup_user_email(request, user, [])
        return user


class LoginForm(Reworded, allauth.LoginForm):
    labels = {"login": _("Name or e-mail address"), "password": _("Password")}

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["login"] = forms.CharField(label=self.labels["login"], max_length=254)
        self.fields["login"].widget.attrs.update(autocomplete="username", autocapitalize="none", spellcheck="false")

    def clean_login(self) -> str:
        typed = names.tidy(self.cleaned_data["login"])
        if "@" in typed:
            return typed.replace(" ", "")
        account = User.objects.named(typed)
        return account.username if account else typed


class ChangePasswordForm(Reworded, allauth.ChangePasswordForm):
    labels = {"oldpassword": _("Current password"), **NEW_PASSWORD}
    hints = {**PASSWORD_HINT}


class SetPasswordForm(Reworded, allauth.SetPasswordForm):
    labels = {**NEW_PASSWORD}
    hints = {**PASSWORD_HINT}


class ResetPasswordForm(Reworded, allauth.ResetPasswordForm):
    labels = {"email": _("E-mail address")}


class ResetPasswordKeyForm(Reworded, allauth.ResetPasswordKeyForm):
    labels = {**NEW_PASSWORD}
    hints = {**PASSWORD_HINT}


class PasswordCheckForm(Reworded, allauth.ReauthenticateForm):
    labels = {"password": _("Your password")}


class EmailForm(PasswordCheckForm):
    email = forms.EmailField(label=_("New e-mail address"), max_length=254)
    field_order = ["email", "password"]

    def clean_email(self) -> str:
        email: str = self.cleaned_data["email"].lower()
        if email == self.user.email:
            raise forms.ValidationError(_("That is your address already."))
        # With verification on, the link decides, and nobody learns whose address is known here.
        if not asks_for_verification() and any(owner != self.user for owner in filter_users_by_email(email)):
            raise get_adapter().validation_error("email_taken")
        return email


class SettingsForm(forms.Form):
    username = forms.CharField(label=_("Name"), help_text=NAME_HINT)
    language = forms.ChoiceField(label=_("Language"), choices=settings.LANGUAGES)
    time_zone = forms.ChoiceField(
        label=_("Time zone"), help_text=_("Deadlines are shown in this time zone."), choices=zone_choices
    )

    def clean_username(self) -> str:
        typed: str = self.cleaned_data["username"]
        return typed if typed == self.initial["username"] else names.clean_name(typed)
