"""Switches push on and off for a browser."""

import re
from typing import Any

from django.db import transaction
from django.http import HttpRequest
from django.utils.translation import gettext as _

from forum.ids import is_id
from forum.notifications import Kind
from forum.policy import NotAllowed
from werewolf.accounts.models import User
from werewolf.push.models import Device

COOKIE = "push_device"
MOST_DEVICES = 10
OFF_AT_FIRST = [Kind.QUOTE.value, Kind.FOLLOWED.value]
# The services of Chrome and its relatives, Firefox, Safari and Edge. An address comes from a user, so no other will do.
ENDPOINT = re.compile(
    r"https://(fcm\.googleapis\.com|jmt17\.google\.com|updates\.push\.services\.mozilla\.com"
    r"|[a-z0-9-]{1,63}\.push\.apple\.com|[a-z0-9-]{1,63}\.notify\.windows\.com)/[!-~]{1,1900}"
)
SYSTEMS = {"iPhone": "iPhone", "iPad": "iPad", "Android": "Android", "Windows": "Windows", "Mac": "Mac", "X11": "Linux"}
BROWSERS = {"Edg": "Edge", "Firefox": "Firefox", "Samsung": "Samsung", "Chrome": "Chrome", "Safari": "Safari"}


@transaction.atomic
def subscribe(user: User, *, endpoint: str, public_key: str, auth_secret: str, user_agent: str = "") -> Device:
    from werewolf.push import protocol

    if not ENDPOINT.fullmatch(endpoint):
        raise NotAllowed(_("This browser uses a push service that this site does not know."))
    plain = re.fullmatch(r"[\w=-]{87,88} [\w=-]{22,24}", f"{public_key} {auth_secret}", re.ASCII)
    if not (plain and protocol.are_valid_keys(public_key, auth_secret)):
        raise NotAllowed(_("This browser sent keys that do not work. Try again."))
    fields = {
        "account": user,
        "name": _name(user_agent),
        "public_key": public_key,
        "auth_secret": auth_secret,
        "session_hash": user.get_session_auth_hash(),
    }
    Device.objects.filter(endpoint=endpoint).exclude(account=user).delete()
    device, _is_new = Device.objects.update_or_create(
        endpoint=endpoint, defaults=fields, create_defaults=fields | {"not_pushed": OFF_AT_FIRST}
    )
    oldest = user.devices.exclude(pk=device.pk).order_by("-created_at").values_list("pk", flat=True)[MOST_DEVICES - 1 :]
    Device.objects.filter(pk__in=list(oldest)).delete()
    return device


def choose(device: Device, kinds: list[str]) -> None:
    Device.objects.filter(pk=device.pk).update(not_pushed=[kind for kind in Kind.values if kind not in kinds])


def own_device_id(request: HttpRequest | None) -> str:
    found = request.COOKIES.get(COOKIE, "") if request else ""
    return found if is_id(found) else ""


def end_on_log_out(request: HttpRequest, **signal: Any) -> None:
    if device_id := own_device_id(request):
        Device.objects.filter(pk=device_id).delete()


def end_for_previous_user(request: HttpRequest, user: User, **signal: Any) -> None:
    """Covers the one whose session ran out in this browser, and who so never logged out."""
    if device_id := own_device_id(request):
        Device.objects.filter(pk=device_id).exclude(account=user).delete()


def keep_after_new_password(request: HttpRequest, user: User, **signal: Any) -> None:
    """The browser in which a password is changed stays logged in, and so keeps its pushes."""
    user.devices.filter(pk=own_device_id(request)).update(session_hash=user.get_session_auth_hash())


def _name(user_agent: str) -> str:
    found = [next((name for mark, name in marks.items() if mark in user_agent), "") for marks in (SYSTEMS, BROWSERS)]
    return ", ".join(filter(None, found))
