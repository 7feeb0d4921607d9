"""Guards the moderators' views. A visitor is asked to log in; a member without the right gets a 404."""

from __future__ import annotations

from collections.abc import Callable
from functools import wraps
from typing import TYPE_CHECKING, Any, Concatenate, TypeAlias

from django import forms
from django.contrib.auth.views import redirect_to_login
from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.views.decorators.cache import never_cache

from forum.access import checked_id
from forum.policy import NotAllowed
from moderation.rights import may_moderate

if TYPE_CHECKING:
    from forum.users import User

View: TypeAlias = "Callable[Concatenate[HttpRequest, User, ...], HttpResponse]"


def _door(lets_in: Callable[[User], bool]) -> Callable[[View], Callable[..., HttpResponse]]:
    def guard(view: View) -> Callable[..., HttpResponse]:
        @wraps(view)
        def guarded(request: HttpRequest, **ids: str) -> HttpResponse:
            user = request.user
            if not user.is_authenticated:
                # Some addresses take only a POST, and logging in comes back with a GET.
                return redirect_to_login("/" if request.method == "POST" else request.get_full_path())
            if not lets_in(user):
                raise Http404
            return view(request, user, **{name: checked_id(value) for name, value in ids.items()})

        return never_cache(guarded)

    return guard


for_members = _door(lambda user: True)
for_moderators = _door(may_moderate)
for_the_administrator = _door(lambda user: user.is_superuser)


def sent(request: HttpRequest) -> QueryDict | None:
    return request.POST if request.method == "POST" else None


def carried_out(form: forms.Form, action: Callable[[dict[str, Any]], object]) -> bool:
    """Runs the action on a valid form. A refusal goes on the form, which keeps what was typed."""
    if not form.is_valid():
        return False
    try:
        action(form.cleaned_data)
    except NotAllowed as refusal:
        form.add_error(None, str(refusal))
        return False
    return True
