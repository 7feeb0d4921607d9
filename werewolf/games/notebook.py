"""A reader's private notes on a game. Nobody else ever sees them, not even at the end."""

from collections.abc import Mapping

from django.db import transaction
from django.utils.translation import gettext as _

from forum.markup import MAX_LENGTH, clean_text
from forum.policy import NotAllowed
from werewolf.accounts.models import User
from werewolf.games.models import Game, Note


@transaction.atomic
def write_notes(game: Game, user: User, notes: Mapping[int | None, tuple[str, str]]) -> None:
    """Replaces the whole notebook with a mark and a text for each seat, and under None the general notes."""
    if sum(len(text) for _mark, text in notes.values()) > MAX_LENGTH:
        raise NotAllowed(_("A notebook can hold {limit} characters.").format(limit=MAX_LENGTH))
    game.notes.filter(account=user).delete()
    Note.objects.bulk_create(
        Note(game=game, account=user, seat=seat, mark=mark if mark in Note.Mark.values else "", text=clean_text(text))
        for seat, (mark, text) in notes.items()
        if mark or text
    )
