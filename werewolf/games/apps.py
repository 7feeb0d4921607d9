from django.apps import AppConfig


class GamesConfig(AppConfig):
    name = "werewolf.games"
    periodic_jobs = {
        "werewolf.games.deadlines.closer.close_due_phases": 1,
        "werewolf.games.deadlines.reminders.send_reminders": 20,
        "werewolf.games.conduct.idlers.chase_idlers": 30,
    }
