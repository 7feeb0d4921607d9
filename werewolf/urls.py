from django.urls import include, path

urlpatterns = [
    path("", include("forum.urls")),  # First, since most requests are for a thread.
    path("", include("werewolf.games.urls")),
    path("", include("werewolf.planning.urls")),
    path("", include("werewolf.desk.urls")),
    path("", include("werewolf.practice.urls")),
    path("", include("werewolf.archive.urls")),
    path("", include("werewolf.accounts.urls")),
    path("", include("werewolf.accounts.joining.urls")),
    path("", include("werewolf.privacy.urls")),
    path("", include("werewolf.operations.urls")),
    path("", include("werewolf.push.urls")),
    path("", include("werewolf.discord.urls")),
    path("", include("werewolf.sharing.urls")),
    path("", include("moderation.urls")),
    path("table/", include("werewolf.table.urls")),
    path("accounts/", include("werewolf.accounts.allauth_urls")),
]

handler500 = "werewolf.operations.failure.server_error"
