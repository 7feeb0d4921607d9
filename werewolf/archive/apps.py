from django.apps import AppConfig


class ArchiveConfig(AppConfig):
    name = "werewolf.archive"
    periodic_jobs = {"werewolf.archive.summaries.keep_summaries": 60}
