from django.http import Http404, HttpRequest, HttpResponse
from django.urls import path


def coming(request: HttpRequest, **ids: str) -> HttpResponse:
    raise Http404


app_name = "forum"
urlpatterns = [
    path("boards/", coming, name="boards"),
    path("boards/manage/", coming, name="manage_boards"),
    path("b/<slug:board_id>/", coming, name="board"),
    path("t/<slug:thread_id>/", coming, name="thread"),
    path("t/<slug:thread_id>/reply/", coming, name="reply"),
    path("p/<slug:post_id>/", coming, name="post"),
    path("pictures/<slug:picture_id>/", coming, name="picture"),
    path("inbox/", coming, name="inbox"),
    path("notifications/", coming, name="notifications"),
    path("notifications/preferences/", coming, name="preferences"),
    path("unsubscribe/<slug:preferences_id>/", coming, name="unsubscribe"),
    path("search/", coming, name="search"),
    path("bookmarks/", coming, name="bookmarks"),
    path("profile/", coming, name="profile_settings"),
    path("people/<slug:persona_id>/", coming, name="persona"),
]
