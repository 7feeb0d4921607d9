from django.urls import path

from werewolf.accounts.joining import views

app_name = "joining"
urlpatterns = [
    path("join/<str:link_id>/", views.invited, name="invited"),
    path("accounts/waiting/", views.waiting, name="waiting"),
    path("site-settings/joining/", views.rules, name="rules"),
]
