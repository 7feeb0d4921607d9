"""The leader's page for the picture above his game's threads."""

from django.core.files.uploadedfile import UploadedFile
from django.db import transaction
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from forum.actions.profile import upload_decoration
from forum.actions.starting import writing_ban
from forum.models import Picture
from forum.policy import NotAllowed
from forum.views.signed_in import SignedIn
from werewolf.accounts.models import User
from werewolf.desk.access import for_leaders
from werewolf.games.context import GameContext, lock_game
from werewolf.games.models import Game


def set_banner(leader: User, game: Game, upload: UploadedFile | None) -> None:
    """Replaces the banner. Like the game, it is shown to those who may read the sign-up thread."""
    if upload and (ban := writing_ban(leader)):
        raise NotAllowed(ban)
    picture = upload_decoration(leader, upload, game.signup_thread) if upload else None
    with transaction.atomic():
        Picture.objects.filter(pk=lock_game(game.pk).game.banner_id).delete()
        Game.objects.filter(pk=game.pk).update(banner=picture)


@for_leaders
def banner(request: SignedIn, context: GameContext) -> HttpResponse:
    error = ""
    if request.method == "POST":
        upload = None if "remove" in request.POST else next(iter(request.FILES.getlist("picture")), None)
        try:
            if not (upload or "remove" in request.POST):
                raise NotAllowed(_("Choose a picture first."))
            set_banner(request.user, context.game, upload)
            return redirect("desk:banner", context.game.pk)
        except NotAllowed as refusal:
            error = str(refusal)
    return render(request, "desk/banner.html", {"game": context.game, "error": error})
