from django.urls import path
from django.views.generic import RedirectView

app_name = "practice"
urlpatterns = [path("practice/", RedirectView.as_view(url="/"), name="start")]
