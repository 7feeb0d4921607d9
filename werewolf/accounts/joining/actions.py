from datetime import timedelta

from django.conf import settings
from django.core.mail import send_mail
from django.db import transaction
from django.db.models import F
from django.urls import reverse
from django.utils import timezone, translation
from django.utils.translation import gettext as _

from forum.notifications import Kind, notify
from forum.policy import NotAllowed
from werewolf.accounts.adapter import site_name
from werewolf.accounts.joining.models import Application, InvitationLink
from werewolf.accounts.models import User


def invite(*, label: str, uses: int, days: int) -> InvitationLink:
    InvitationLink.objects.exclude(pk__in=InvitationLink.usable()).delete()
    return InvitationLink.objects.create(label=label, uses_left=uses, expires_at=timezone.now() + timedelta(days))


def use(invitation: InvitationLink) -> None:
    """Takes one use. Of two people who want the last, one is refused."""
    if not InvitationLink.usable().filter(pk=invitation.pk).update(uses_left=F("uses_left") - 1):
        raise NotAllowed(_("This invitation has been used up or has expired. Ask for a new one."))


def apply(user: User, introduction: str) -> None:
    """Files a new, inactive account. An administrator who has not looked at the last one is not told again."""
    Application.objects.create(account=user, introduction=introduction)
    url = reverse("joining:rules")
    for administrator in User.objects.filter(is_superuser=True):
        if not administrator.notifications.filter(url=url, unread=True).exists():
            with translation.override(administrator.language):
                notify(administrator, Kind.MODERATION, url=url, subject=_("A newcomer is waiting for your approval"))


@transaction.atomic
def decide(application_id: str, *, approved: bool) -> None:
    """Lets the applicant in, or deletes the account, and says so by mail. A second decision does nothing."""
    application = Application.objects.select_for_update().filter(pk=application_id).first()
    if application is None:
        return
    user = application.account
    application.delete()
    with translation.override(user.language):
        if approved:
            User.objects.filter(pk=user.pk).update(is_active=True)
            link = settings.SITE_URL.rstrip("/") + reverse("account_login")
            text = _("Your account is approved. You can log in here:") + f"\n{link}\n"
        else:
            user.personas.all().delete()
            user.delete()
            text = _("Your request was not approved, and your details have been deleted.")
        send_mail(f"[{site_name()}] {_('Your request to join')}", text, None, [user.email])
