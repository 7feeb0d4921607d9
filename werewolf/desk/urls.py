from django.urls import include, path

from werewolf.desk.views import desk, stories

app_name = "desk"
_at_the_desk = [
    path("", desk.desk, name="desk"),
    path("deal/", desk.deal, name="deal"),
    path("start/", desk.start, name="start"),
    path("stories/", stories.stories, name="stories"),
    path("stories/write/", stories.story, name="story"),
    path("stories/wait/", stories.story_wait, name="story_wait"),
    path("publish/", stories.publish, name="publish"),
]
urlpatterns = [path("game/<slug:game_id>/desk/", include(_at_the_desk))]
