from django.urls import path

from werewolf.archive import views

app_name = "archive"
urlpatterns = [
    path("archive/", views.archive, name="archive"),
    path("member/<slug:persona_id>/games/", views.member_games, name="member_games"),
    path("game/<slug:game_id>/replay/", views.replay, name="replay"),
    path("game/<slug:game_id>/replay/proof.json", views.proof, name="proof"),
    path("game/<slug:game_id>/replay/script.json", views.script, name="script"),
    path("game/<slug:game_id>/replay/votes.csv", views.votes, name="votes"),
    path("game/<slug:game_id>/replay/game.html", views.html_export, name="html_export"),
]
