from django.apps import AppConfig


class PlanningConfig(AppConfig):
    name = "werewolf.planning"
    periodic_jobs = {"werewolf.planning.forecasts.simulate_some": 2}
