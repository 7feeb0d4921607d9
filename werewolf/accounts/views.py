# allauth is not typed.
# mypy: allow-subclassing-any, allow-untyped-decorators
from collections.abc import Callable
from functools import cached_property
from typing import Any

from allauth.account import views as allauth
from allauth.account.models import EmailAddress
from allauth.account.utils import perform_login
from allauth.decorators import rate_limit
from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_required, user_passes_test
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import translation
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_POST

from forum.policy import NotAllowed
from werewolf.accounts import actions, first_run
from werewolf.accounts.forms import AccountForm, EmailForm, SettingsForm, asks_for_verification
from werewolf.accounts.joining.forms import Newcomer, NewcomerFields
from werewolf.accounts.models import User


def account_of(request: HttpRequest) -> User:
    """The logged-in account, for views behind `login_required`."""
    assert isinstance(request.user, User)
    return request.user


def posted(request: HttpRequest) -> Any:
    return request.POST if request.method == "POST" else None


def _has_password(user: Any) -> bool:
    return bool(user.has_usable_password())


# For a page that asks for the password, which someone who came by Discord or Google has yet to choose.
password_required = user_passes_test(_has_password, login_url="account_set_password")


class Registering:
    """Holds one of allauth's registration pages to the administrator's rules for newcomers."""

    request: HttpRequest
    form_invalid: Callable[[NewcomerFields], HttpResponse]

    def is_open(self) -> bool:
        return self.newcomer.may_register

    @cached_property
    def newcomer(self) -> Newcomer:
        return Newcomer(self.request)

    def get_form_kwargs(self) -> dict[str, Any]:
        return {**super().get_form_kwargs(), "newcomer": self.newcomer}  # type: ignore[misc]

    def form_valid(self, form: NewcomerFields) -> HttpResponse:
        try:
            response: HttpResponse = super().form_valid(form)  # type: ignore[misc]
        except NotAllowed as refusal:  # Since the form checked, the name was taken or the invitation used.
            form.add_error("username" if isinstance(refusal, actions.NameTaken) else None, str(refusal))
            response = self.form_invalid(form)
        return response


class SignupView(Registering, allauth.SignupView):
    pass


@never_cache
@sensitive_post_parameters()
def create_administrator(request: HttpRequest, token: str) -> HttpResponse:
    if not first_run.is_open(token):
        return _link_used(request)
    form = AccountForm(posted(request))
    if form.is_valid() and form.account_already_exists:
        form.add_error("email", _("There already is an account with this address."))
    if form.is_valid():
        try:
            user = first_run.create_administrator(token, **form.account_fields(request))
        except first_run.LinkUsed:
            return _link_used(request)
        except actions.NameTaken as refusal:
            form.add_error("username", str(refusal))
        else:
            response: HttpResponse = perform_login(request, user, signup=True)
            return response
    return render(request, "accounts/first_run.html", {"form": form})


def _link_used(request: HttpRequest) -> HttpResponse:
    return render(request, "accounts/first_run_over.html", status=404)


@login_required
def edit_settings(request: HttpRequest) -> HttpResponse:
    user = account_of(request)
    current = {"username": user.username, "language": user.language, "time_zone": user.time_zone}
    form = SettingsForm(posted(request), initial=current)
    if form.is_valid():
        chosen = form.cleaned_data
        try:
            actions.change_settings(
                user, name=chosen["username"], language=chosen["language"], time_zone=chosen["time_zone"]
            )
        except NotAllowed as refusal:
            form.add_error("username", str(refusal))
        else:
            with translation.override(user.language):
                messages.success(request, _("Your settings are saved."))
            return _remembering(user.language, redirect("accounts:settings"))
    return render(request, "accounts/settings.html", {"form": form})


@login_required
@password_required
@sensitive_post_parameters()
@rate_limit(action="manage_email")
def change_email(request: HttpRequest) -> HttpResponse:
    user = account_of(request)
    form = EmailForm(posted(request), user=user)
    if form.is_valid():
        if asks_for_verification():
            EmailAddress.objects.add_new_email(request, user, form.cleaned_data["email"])
        else:
            actions.set_email(user, form.cleaned_data["email"])
            messages.success(request, _("Your e-mail address is changed."))
        return redirect("account_email")
    waiting = EmailAddress.objects.filter(user=user, verified=False).exclude(email=user.email).first()
    return render(request, "accounts/email.html", {"form": form, "waiting": waiting})


@require_POST
def switch_language(request: HttpRequest) -> HttpResponse:
    back, language = request.POST.get("next", ""), request.POST.get("language", "")
    is_here = back.startswith("/") and back.isprintable() and url_has_allowed_host_and_scheme(back, allowed_hosts=None)
    response = redirect(back if is_here else "/")
    if language not in dict(settings.LANGUAGES):
        return response
    if request.user.is_authenticated:
        actions.change_language(request.user, language)
    return _remembering(language, response)


def _remembering(language: str, response: HttpResponse) -> HttpResponse:
    """Sets the cookie that keeps the language for a visitor, and for a member after logging out."""
    response.set_cookie(
        settings.LANGUAGE_COOKIE_NAME,
        language,
        max_age=365 * 24 * 3600,
        secure=settings.SESSION_COOKIE_SECURE,
        httponly=True,
        samesite="Lax",
    )
    return response
