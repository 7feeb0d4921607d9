from django.urls import path
from django.views.generic import RedirectView

app_name = "archive"
urlpatterns = [
    path("archive/", RedirectView.as_view(url="/"), name="archive"),
    path("game/<slug:game_id>/replay/", RedirectView.as_view(url="/"), name="replay"),
]
