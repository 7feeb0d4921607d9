# allauth is not typed.
# mypy: allow-subclassing-any
"""Adapts allauth to the site's names, languages and links."""

from typing import Any
from urllib.parse import urlsplit

from allauth.account.adapter import DefaultAccountAdapter
from allauth.core import context
from django.conf import settings
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils import timezone, translation
from django.utils.translation import gettext_lazy as _

from moderation.suspensions import suspension_of
from werewolf.accounts.actions import NameTaken
from werewolf.accounts.joining.models import Application
from werewolf.accounts.models import User
from werewolf.accounts.names import clean_name

WRONG_LOG_IN = _("Wrong name, address or password.")
WRONG_PASSWORD = _("That is not your password.")
TOO_MANY_TRIES = _("Too many tries. Wait five minutes and try again.")


def site_name() -> str:
    """The site's name, read through the context processor, since the app that keeps it is above this one."""
    return render_to_string("accounts/site_name.txt", request=context.request or HttpRequest()).strip()


def _on_this_site(url: str) -> str:
    """Puts a link on the configured host, never on the request's, which a stranger could have chosen."""
    return settings.SITE_URL.rstrip("/") + urlsplit(url).path


class AccountAdapter(DefaultAccountAdapter):
    error_messages = DefaultAccountAdapter.error_messages | {
        "username_password_mismatch": WRONG_LOG_IN,
        "email_password_mismatch": WRONG_LOG_IN,
        "enter_current_password": WRONG_PASSWORD,
        "incorrect_password": WRONG_PASSWORD,
        "too_many_login_attempts": TOO_MANY_TRIES,
        "rate_limited": TOO_MANY_TRIES,
        "email_taken": _("There already is an account with this address."),
    }

    def clean_username(self, username: str, shallow: bool = False) -> str:
        name = clean_name(username)
        if User.objects.looking_like(name).exists():
            raise ValidationError(str(NameTaken()))
        return name

    def _get_login_attempts_cache_key(self, request: HttpRequest, **credentials: Any) -> str:
        # allauth's own key includes the Host header, and a site without a set address accepts any.
        return str(credentials.get("email", credentials.get("username", ""))).lower()

    def pre_login(self, request: HttpRequest, user: User, **options: Any) -> HttpResponse | None:
        if sanction := suspension_of(user):
            with translation.override(user.language), timezone.override(user.time_zone):
                return render(request, "moderation/suspended.html", {"sanction": sanction}, status=403)
        refusal: HttpResponse | None = super().pre_login(request, user, **options)
        return refusal

    def add_message(self, request: HttpRequest, *args: Any, **kwargs: Any) -> None:
        # A log-in began in the browser's language, and the next page is in the account's.
        user = request.user
        with translation.override(user.language if user.is_authenticated else translation.get_language()):
            super().add_message(request, *args, **kwargs)

    def respond_user_inactive(self, request: HttpRequest, user: User) -> HttpResponse:
        return redirect("joining:waiting" if Application.objects.filter(account=user).exists() else "account_inactive")

    def get_password_change_redirect_url(self, request: HttpRequest) -> str:
        return reverse("accounts:settings")

    def get_reset_password_from_key_url(self, key: str) -> str:
        return _on_this_site(super().get_reset_password_from_key_url(key))

    def get_email_confirmation_url(self, request: HttpRequest, emailconfirmation: Any) -> str:
        return _on_this_site(super().get_email_confirmation_url(request, emailconfirmation))

    def format_email_subject(self, subject: str) -> str:
        return f"[{site_name()}] {subject}"

    def send_mail(self, template_prefix: str, email: str, context: dict[str, Any]) -> None:
        language = context["user"].language if "user" in context else translation.get_language()
        forgot_url = _on_this_site(reverse("account_reset_password"))
        with translation.override(language):
            super().send_mail(template_prefix, email, context | {"forgot_url": forgot_url})
