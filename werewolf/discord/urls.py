from django.urls import path

from werewolf.discord import views

app_name = "discord"
urlpatterns = [
    path("site-settings/discord/", views.for_site, name="site"),
    path("game/<str:game_id>/discord/", views.for_game, name="game"),
]
