from django.urls import path

from werewolf.planning.rulesets.composed import views as composed
from werewolf.planning.views import announcing, calendar, rules

app_name = "planning"
urlpatterns = [
    path("announce/", announcing.announce, name="announce"),
    path("announce/forget/", announcing.forget_setup, name="forget_setup"),
    path("game/<slug:game_id>/edit/", announcing.edit, name="edit"),
    path("game/<slug:game_id>/save-setup/", announcing.save_setup, name="save_setup"),
    path("game/<slug:game_id>/rules/", rules.of_game, name="rules"),
    path("rulesets/<slug:ruleset_id>/", rules.of_ruleset, name="rulesets"),
    path("game/<slug:game_id>/sandbox/", composed.sandbox_of_game, name="sandbox_of_game"),
    path("game/<slug:game_id>/deal-by-hand/", composed.deal_by_hand, name="deal_by_hand"),
    path("sandbox/", composed.sandbox, name="sandbox"),
    path("roles/", composed.roles, name="roles"),
    path("roles/<slug:role_id>/", composed.role, name="role"),
    path("calendar/", calendar.address, name="calendar"),
    path("calendar/<slug:feed_id>.ics", calendar.feed, name="feed"),
]
