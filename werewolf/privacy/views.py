from django.contrib import messages
from django.contrib.auth import logout
from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_safe

from forum import markup
from forum.policy import NotAllowed
from werewolf.accounts.actions import appoint_administrator
from werewolf.accounts.models import User
from werewolf.accounts.views import account_of, password_required, posted
from werewolf.archive.downloads import streamed
from werewolf.privacy.deletion import delete_account, reasons_to_stay
from werewolf.privacy.export import export_account
from werewolf.privacy.forms import AppointmentForm, DeletionForm, SiteForm
from werewolf.privacy.models import Site
from werewolf.privacy.site_texts import change_site, default_policy


@require_safe
def policy(request: HttpRequest) -> HttpResponse:
    return _text_page(request, _("Privacy"), Site.current().policy or default_policy())


@require_safe
def imprint(request: HttpRequest) -> HttpResponse:
    return _text_page(request, _("Legal notice"), Site.current().imprint)


def _text_page(request: HttpRequest, title: str, source: str) -> HttpResponse:
    return render(request, "privacy/text.html", {"title": title, "html": markup.render(markup.parse(source))})


@login_required
def site_settings(request: HttpRequest) -> HttpResponse:
    _require_administrator(request)
    site = Site.current()
    current = {"name": site.name, "policy": site.policy or default_policy(), "imprint": site.imprint}
    form = SiteForm(posted(request), initial=current)
    if form.is_valid():
        change_site(**form.cleaned_data)
        messages.success(request, _("The site's settings are saved."))
        return redirect("privacy:site_settings")
    return render(request, "privacy/site_settings.html", {"form": form})


@login_required
@password_required
@sensitive_post_parameters()
def administrators(request: HttpRequest) -> HttpResponse:
    _require_administrator(request)
    form = AppointmentForm(posted(request), user=request.user)
    if form.is_valid():
        appoint_administrator(form.cleaned_data["member"])
        return redirect("privacy:administrators")
    names = User.objects.filter(is_superuser=True).order_by("name_spelling").values_list("username", flat=True)
    return render(request, "privacy/administrators.html", {"form": form, "names": names})


def _require_administrator(request: HttpRequest) -> None:
    if not account_of(request).is_superuser:
        raise Http404


@login_required
@require_safe
def own_data(request: HttpRequest) -> HttpResponse:
    return render(request, "privacy/data.html")


@login_required
@require_safe
@never_cache
def download(request: HttpRequest) -> HttpResponseBase:
    return streamed(request, export_account(account_of(request)), "my-data.json", "application/json")


@login_required
@password_required
@sensitive_post_parameters()
def delete(request: HttpRequest) -> HttpResponse:
    user = account_of(request)
    form = DeletionForm(posted(request), user=user)
    if form.is_valid():
        try:
            delete_account(user)
        except NotAllowed as refusal:
            form.add_error(None, str(refusal))
        else:
            logout(request)
            messages.success(request, _("Your account is deleted. Thank you for playing."))
            return redirect("/")
    return render(request, "privacy/delete.html", {"form": form, "reasons": reasons_to_stay(user)})
