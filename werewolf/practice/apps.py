from django.apps import AppConfig


class PracticeConfig(AppConfig):
    name = "werewolf.practice"
