from django.apps import AppConfig


class PracticeConfig(AppConfig):
    name = "werewolf.practice"
    periodic_jobs = {"werewolf.practice.clearing.clear_idle_games": 3600}
