from django.apps import AppConfig


class TableConfig(AppConfig):
    name = "werewolf.table"
    periodic_jobs = {"werewolf.table.joining.delete_abandoned": 600}
