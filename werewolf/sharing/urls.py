from django.urls import path

from werewolf.sharing import feeds, views

app_name = "sharing"
urlpatterns = [
    path("upcoming/", views.upcoming, name="upcoming"),
    path("upcoming/<str:plan_id>/", views.upcoming, name="plan"),
    path("feeds/games/", feeds.games, name="games_feed"),
    path("feeds/board/<str:board_id>/", feeds.board, name="board_feed"),
    path("feeds/thread/<str:thread_id>/", feeds.thread, name="thread_feed"),
]
