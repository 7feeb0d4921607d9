from django.apps import AppConfig


class OperationsConfig(AppConfig):
    name = "werewolf.operations"
    periodic_jobs = {
        "werewolf.operations.outbox.deliver": 5,
        "werewolf.operations.cleanup.delete_expired": 3600,
    }
