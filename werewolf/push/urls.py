from django.urls import path

from werewolf.push import icons, views

app_name = "push"
urlpatterns = [
    path("manifest.webmanifest", views.manifest, name="manifest"),
    path("icon.png", icons.icon, name="icon"),
    path("service-worker.js", views.worker, name="worker"),
    path("devices/", views.subscribe, name="subscribe"),
    path("devices/<str:device_id>/", views.change_device, name="device"),
]
