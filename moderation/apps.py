from django.apps import AppConfig


class ModerationConfig(AppConfig):
    name = "moderation"
    periodic_jobs = {
        "moderation.sanctions.show_expired_posts": 300,
        "moderation.suspensions.log_out_the_suspended": 300,
        "moderation.threads.purge_deleted_threads": 3600,
    }
