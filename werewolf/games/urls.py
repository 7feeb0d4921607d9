from django.urls import path

from werewolf.games.views import away, home, notebook, playing, votes

app_name = "games"
urlpatterns = [
    path("", home.home, name="home"),
    path("game/<slug:game_id>/", playing.game, name="game"),
    path("game/<slug:game_id>/sign-up/", playing.sign_up, name="sign_up"),
    path("game/<slug:game_id>/sign-up/<slug:post_id>/undo/", playing.undo_signup, name="undo_signup"),
    path("game/<slug:game_id>/confirm/", playing.confirm_role, name="confirm_role"),
    path("game/<slug:game_id>/answer/", playing.answer, name="answer"),
    path("game/<slug:game_id>/seat/", playing.seat, name="seat"),
    path("game/<slug:game_id>/away/", away.away, name="away"),
    path("game/<slug:game_id>/order/", playing.order, name="order"),
    path("game/<slug:game_id>/watch/", playing.watch, name="watch"),
    path("game/<slug:game_id>/trouble/", playing.trouble, name="trouble"),
    path("game/<slug:game_id>/notebook/", notebook.notebook, name="notebook"),
    path("game/<slug:game_id>/votes/", votes.votes, name="votes"),
    path("p/<slug:post_id>/tally/", votes.tally_at, name="tally_at"),
]
