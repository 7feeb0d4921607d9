# allauth is not typed.
# mypy: allow-subclassing-any, allow-untyped-decorators
from collections.abc import Callable

from allauth.account.decorators import reauthentication_required
from allauth.decorators import rate_limit
from allauth.socialaccount import views as allauth
from allauth.socialaccount.models import SocialAccount
from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.module_loading import import_string
from django.views.decorators.cache import never_cache

from werewolf.accounts.providers import NAMES, switched_on
from werewolf.accounts.providers.adapter import failed
from werewolf.accounts.views import Registering, account_of, password_required

View = Callable[[HttpRequest], HttpResponse]


def _allauth_view(provider: str, name: str) -> View:
    if provider not in switched_on():
        raise Http404
    view: View = import_string(f"allauth.socialaccount.providers.{provider}.views.oauth2_{name}")
    return view


@never_cache
@rate_limit(action="login")
def start(request: HttpRequest, provider: str) -> HttpResponse:
    """Sends someone to the provider, by way of a page, since the CSP lets no form lead to another host."""
    view = _allauth_view(provider, "login")
    if request.method != "POST":
        return redirect("socialaccount_connections")
    if request.user.is_authenticated:  # A link is a key to the account, so a borrowed phone must not be enough.
        view = password_required(reauthentication_required(view))
    response = view(request)
    if not (address := response.get("Location", "")).startswith("https://"):
        return response
    page = render(request, "socialaccount/leaving.html", {"address": address, "name": NAMES[provider]})
    page["Refresh"] = f"0; url={address}"
    return page


@never_cache
def come_back(request: HttpRequest, provider: str) -> HttpResponse:
    view = _allauth_view(provider, "callback")
    try:
        return view(request)
    except KeyError:  # allauth reads Discord's refusal as if it were a profile.
        return failed(request, NAMES[provider])


class SignupView(Registering, allauth.SignupView):
    pass


@login_required
@password_required  # Which also keeps a way in after the last link has gone.
@reauthentication_required(enabled=lambda request: bool(switched_on()))
def links(request: HttpRequest) -> HttpResponse:
    linked = SocialAccount.objects.filter(user=account_of(request)).order_by("provider", "date_joined")
    if request.method == "POST":
        linked.filter(pk__in=[each.pk for each in linked if str(each.pk) == request.POST.get("unlink")]).delete()
        return redirect("socialaccount_connections")
    rows = [(each.pk, NAMES[each.provider], each.extra_data.get("shown_as")) for each in linked]
    return render(request, "socialaccount/connections.html", {"links": rows})
