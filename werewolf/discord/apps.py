from django.apps import AppConfig


class DiscordConfig(AppConfig):
    name = "werewolf.discord"
    periodic_jobs = {"werewolf.discord.outbox.announce": 10}
