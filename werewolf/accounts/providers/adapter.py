# allauth is not typed.
# mypy: allow-subclassing-any
from typing import Any

from allauth.core.exceptions import ImmediateHttpResponse
from allauth.socialaccount.adapter import DefaultSocialAccountAdapter
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext_lazy as _

from werewolf.accounts.joining.forms import Newcomer


class ProviderAdapter(DefaultSocialAccountAdapter):
    error_messages = DefaultSocialAccountAdapter.error_messages | {
        "email_taken": _("There already is an account with this address. Log in to it, and link %s in its settings.")
    }

    def is_open_for_signup(self, request: HttpRequest, sociallogin: Any) -> bool:
        return Newcomer(request).may_register

    def populate_user(self, request: HttpRequest, sociallogin: Any, data: dict[str, Any]) -> Any:
        """Keeps of the provider's profile only what lets its owner recognise it."""
        sociallogin.account.extra_data = {"shown_as": data.get("username") or data.get("email") or ""}
        return super().populate_user(request, sociallogin, {name: data.get(name) for name in ("username", "email")})

    def on_authentication_error(self, request: HttpRequest, provider: Any, **details: Any) -> None:
        raise ImmediateHttpResponse(failed(request, provider.name))


def failed(request: HttpRequest, provider_name: str) -> HttpResponse:
    messages.error(request, _("Logging in with %(provider)s did not work. Try again.") % {"provider": provider_name})
    return redirect("socialaccount_connections" if request.user.is_authenticated else "account_login")
