from django.urls import path

from werewolf.accounts import views

app_name = "accounts"
urlpatterns = [
    path("accounts/settings/", views.edit_settings, name="settings"),
    path("accounts/language/", views.switch_language, name="language"),
    path("accounts/first-run/<str:token>/", views.create_administrator, name="first_run"),
]
