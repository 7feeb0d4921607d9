from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.forms import model_to_dict
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from forum.access import checked_id
from forum.ids import is_id
from werewolf.accounts.joining import actions, members_only
from werewolf.accounts.joining.forms import INVITATION, AdmissionForm, InvitationForm
from werewolf.accounts.joining.models import Admission, Application, InvitationLink

APPLICATIONS_SHOWN = 50


@require_safe
@never_cache
def invited(request: HttpRequest, link_id: str) -> HttpResponse:
    """Remembers the invitation. It is used up only by registering, so a chat's preview of the link costs nothing."""
    if not (is_id(link_id) and InvitationLink.usable().filter(pk=link_id).exists()):
        return render(request, "account/signup_closed.html", {"has_expired": True}, status=404)
    request.session[INVITATION] = link_id
    return redirect("account_signup")


@require_safe
def waiting(request: HttpRequest) -> HttpResponse:
    return render(request, "joining/waiting.html", {"sends_mail": bool(settings.SMTP_SERVER)})


@login_required
@never_cache
def rules(request: HttpRequest) -> HttpResponse:
    if not request.user.is_superuser:
        raise Http404
    sent = request.POST
    form = AdmissionForm(sent if "way" in sent else None, initial=model_to_dict(Admission.current()))
    invitation_form = InvitationForm(sent if "uses" in sent else None)
    if form.is_valid():
        Admission.objects.update_or_create(pk=1, defaults=form.cleaned_data)
        members_only.remember(form.cleaned_data["members_only"])
        messages.success(request, _("The site's settings are saved."))
    elif invitation_form.is_valid():
        link = actions.invite(**invitation_form.cleaned_data)
        return redirect(f"{request.path}#invitation-{link.pk}")
    elif "withdraw" in sent:
        InvitationLink.objects.filter(pk=checked_id(sent["withdraw"])).delete()
        messages.success(request, _("The link no longer works."))
    elif "application" in sent:
        actions.decide(checked_id(sent["application"]), approved="approve" in sent)
        messages.success(request, _("Done."))
    else:
        request.user.notifications.filter(url=request.path, unread=True).update(unread=False)
        applications = Application.objects.select_related("account").order_by("account__date_joined", "account")
        variables = {
            "form": form,
            "sends_mail": bool(settings.SMTP_SERVER),
            "invitation_form": invitation_form,
            "applications": applications[:APPLICATIONS_SHOWN],
            "links": InvitationLink.usable().order_by("-expires_at", "label"),
        }
        return render(request, "joining/rules.html", variables)
    return redirect("joining:rules")
