from django.urls import path

from werewolf.practice import views

app_name = "practice"
urlpatterns = [
    path("practice/", views.start, name="start"),
    path("game/<slug:game_id>/move-on/", views.move_on, name="move_on"),
    path("game/<slug:game_id>/abandon/", views.abandon, name="abandon"),
]
