from django.apps import AppConfig


class GamesConfig(AppConfig):
    name = "werewolf.games"
    periodic_jobs = {
        "werewolf.games.deadlines.close_due_phases": 1,
        "werewolf.games.reminders.send_reminders": 20,
    }
