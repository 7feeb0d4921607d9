from django.apps import AppConfig


class DemoConfig(AppConfig):
    name = "werewolf.demo"
