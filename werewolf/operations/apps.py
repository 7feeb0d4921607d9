from django.apps import AppConfig


class OperationsConfig(AppConfig):
    name = "werewolf.operations"
