from django.urls import path
from django.views.generic import RedirectView

app_name = "desk"
urlpatterns = [path("game/<slug:game_id>/desk/", RedirectView.as_view(url="/"), name="desk")]
