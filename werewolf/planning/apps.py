from django.apps import AppConfig


class PlanningConfig(AppConfig):
    name = "werewolf.planning"
