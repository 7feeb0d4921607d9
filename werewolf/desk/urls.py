from django.urls import include, path

from werewolf.desk.corrections import CORRECTIONS
from werewolf.desk.views import banner, corrections, desk, invitation, night_review, stories, unresolved_messages

app_name = "desk"
_at_the_desk = [
    path("", desk.desk, name="desk"),
    path("deal/", desk.deal, name="deal"),
    path("start/", desk.start, name="start"),
    path("stories/", stories.stories, name="stories"),
    path("stories/write/", stories.story, name="story"),
    path("stories/wait/", stories.story_wait, name="story_wait"),
    path("review/", night_review.review, name="review"),
    path("publish/", stories.publish, name="publish"),
    path("letters/<slug:message_id>/", unresolved_messages.resolve, name="unresolved_message"),
    path("private-answer/", unresolved_messages.private_answer, name="private_answer"),
    path("invitation/", invitation.invitation, name="invitation"),
    *(
        path(f"{kind.route.replace('_', '-')}/", corrections.correction, {"kind": kind}, name=kind.route)
        for _group, kinds in CORRECTIONS
        for kind in kinds
    ),
]
urlpatterns = [
    path("game/<slug:game_id>/desk/", include(_at_the_desk)),
    path("banner/<slug:game_id>/", banner.banner, name="banner"),  # One of the `PICTURE_PATHS`.
]
