from django.urls import path

from werewolf.privacy import looks, views

app_name = "privacy"
urlpatterns = [
    path("privacy/", views.policy, name="policy"),
    path("imprint/", views.imprint, name="imprint"),
    path("site-settings/", views.site_settings, name="site_settings"),
    path("site-settings/looks/", looks.looks, name="looks"),
    path("site-settings/administrators/", views.administrators, name="administrators"),
    path("accounts/data/", views.own_data, name="data"),
    path("accounts/data/download/", views.download, name="download"),
    path("accounts/data/delete/", views.delete, name="delete"),
]
