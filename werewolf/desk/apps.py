from django.apps import AppConfig


class DeskConfig(AppConfig):
    name = "werewolf.desk"
