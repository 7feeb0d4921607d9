from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from forum import markup
from werewolf.accounts.views import account_of, posted
from werewolf.privacy.forms import SiteForm
from werewolf.privacy.models import Site
from werewolf.privacy.site_texts import change_site, default_policy


@require_safe
def policy(request: HttpRequest) -> HttpResponse:
    return _text_page(request, _("Privacy"), Site.current().policy or default_policy())


@require_safe
def imprint(request: HttpRequest) -> HttpResponse:
    return _text_page(request, _("Imprint"), Site.current().imprint)


def _text_page(request: HttpRequest, title: str, source: str) -> HttpResponse:
    return render(request, "privacy/text.html", {"title": title, "html": markup.render(markup.parse(source))})


@login_required
def site_settings(request: HttpRequest) -> HttpResponse:
    if not account_of(request).is_superuser:
        raise Http404
    site = Site.current()
    current = {"name": site.name, "policy": site.policy or default_policy(), "imprint": site.imprint}
    form = SiteForm(posted(request), initial=current)
    if form.is_valid():
        change_site(**form.cleaned_data)
        messages.success(request, _("The site's settings are saved."))
        return redirect("privacy:site_settings")
    return render(request, "privacy/site_settings.html", {"form": form})
