from typing import Any

from django import template
from django.http import HttpRequest

from forum.notifications import Kind
from werewolf.accounts.views import account_of
from werewolf.push.devices import own_device_id

register = template.Library()


@register.inclusion_tag("push/devices.html")
def push_devices(request: HttpRequest) -> dict[str, Any]:
    from werewolf.push import protocol

    user, own_id = account_of(request), own_device_id(request)
    devices = list(user.devices.filter(session_hash=user.get_session_auth_hash()).order_by("-created_at", "name"))
    return {
        "devices": devices,
        "own": next((device for device in devices if device.pk == own_id), None),
        "kinds": Kind.choices,
        "site_key": protocol.site_public_key(),
    }
