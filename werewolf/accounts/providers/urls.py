"""These keep allauth's names, without a namespace, because allauth reverses them."""

from django.urls import path

from werewolf.accounts.providers import NAMES, views

urlpatterns = [
    path("linked/", views.links, name="socialaccount_connections"),
    path("linked/signup/", views.SignupView.as_view(), name="socialaccount_signup"),
    *(path(f"{each}/login/", views.start, {"provider": each}, name=f"{each}_login") for each in NAMES),
    *(path(f"{each}/login/callback/", views.come_back, {"provider": each}, name=f"{each}_callback") for each in NAMES),
]
