# allauth is not typed.
# mypy: allow-subclassing-any
"""allauth's two-factor log-in, in our words and within our Content-Security-Policy."""

from typing import Any

from allauth.mfa.adapter import DefaultMFAAdapter
from allauth.mfa.base import forms as log_in
from allauth.mfa.totp import forms as totp
from django.utils.translation import gettext_lazy as _

from werewolf.accounts.adapter import site_name
from werewolf.accounts.forms import Reworded


class TwoFactorAdapter(DefaultMFAAdapter):
    error_messages = DefaultMFAAdapter.error_messages | {
        "incorrect_code": _("That code is wrong or too old. Try the one that your app shows now."),
    }

    def get_totp_issuer(self) -> str:
        return site_name()

    def get_totp_label(self, user: Any) -> str:
        return str(user.username)

    def build_totp_svg(self, url: str) -> str:
        """Draws the QR code inline, since the Content-Security-Policy allows no `data:` picture."""
        import segno  # On first use, since it takes 1 MiB in every process.

        return segno.make(url).svg_inline(scale=5, light="#fff", omitsize=True)


class CodeForm(Reworded):
    labels = {"code": _("Code")}

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["code"].widget.attrs["inputmode"] = "numeric"

    def clean_code(self) -> str:
        # Apps show a code as "123 456".
        self.cleaned_data["code"] = "".join(self.cleaned_data["code"].split())
        return str(super().clean_code())  # type: ignore[misc]


class AuthenticateForm(CodeForm, log_in.AuthenticateForm):
    pass


class ReauthenticateForm(CodeForm, log_in.ReauthenticateForm):
    pass


class ActivateTOTPForm(CodeForm, totp.ActivateTOTPForm):
    pass
