from django.urls import path

from werewolf.planning.views import announcing, calendar, rules

app_name = "planning"
urlpatterns = [
    path("announce/", announcing.announce, name="announce"),
    path("announce/forget/", announcing.forget_setup, name="forget_setup"),
    path("game/<slug:game_id>/edit/", announcing.edit, name="edit"),
    path("game/<slug:game_id>/save-setup/", announcing.save_setup, name="save_setup"),
    path("game/<slug:game_id>/rules/", rules.of_game, name="rules"),
    path("rulesets/<slug:ruleset_id>/", rules.of_ruleset, name="rulesets"),
    path("calendar/", calendar.address, name="calendar"),
    path("calendar/<slug:feed_id>.ics", calendar.feed, name="feed"),
]
