from django.apps import AppConfig


class ModerationConfig(AppConfig):
    name = "moderation"
    periodic_jobs = {"moderation.sanctions.show_expired_posts": 300}
