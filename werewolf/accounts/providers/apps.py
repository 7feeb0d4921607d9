"""allauth's providers under labels of their own, since `werewolf.discord` has the one that Discord's would take."""

from django.apps import AppConfig


class DiscordLogIn(AppConfig):
    name = "allauth.socialaccount.providers.discord"
    label = "discord_log_in"


class GoogleLogIn(AppConfig):
    name = "allauth.socialaccount.providers.google"
    label = "google_log_in"
