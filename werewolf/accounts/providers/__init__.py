"""Logging in with Discord or Google. A provider and its libraries are loaded only when it is switched on."""

from django.conf import settings

NAMES = {"discord": "Discord", "google": "Google"}


def switched_on() -> dict[str, str]:
    return {provider: name for provider, name in NAMES.items() if provider in settings.SOCIALACCOUNT_PROVIDERS}
