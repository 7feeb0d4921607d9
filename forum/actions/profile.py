"""Changes a person's pictures, signature and blocks."""

from __future__ import annotations

from datetime import timedelta
from typing import TYPE_CHECKING

from django.contrib.auth import get_user_model
from django.core.files.uploadedfile import UploadedFile
from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from forum import markup, rates
from forum.actions.post_text import read_markup
from forum.actions.threads import own_persona
from forum.models import Block, Picture, Thread
from forum.policy import NotAllowed, policies

if TYPE_CHECKING:
    from forum.users import User

AVATAR_SIDE = 160
LOGO_SIDE = 512
SIGNATURE_LENGTH = 500
SAME_UPLOAD_WITHIN = timedelta(minutes=1)


def upload_picture(user: User, upload: UploadedFile, thread: Thread | None) -> Picture:
    """Stores a picture for a post. One that has just been sent, as by a double tap, is not stored again."""
    webp = _reencode(user, upload)
    alike = Picture.objects.filter(owner=user, thread=thread, on_profile=False, hidden=False, webp=webp)
    with transaction.atomic():
        get_user_model().objects.select_for_update().get(pk=user.pk)  # The second tap waits here for the first.
        just_sent = alike.filter(created_at__gt=timezone.now() - SAME_UPLOAD_WITHIN).first()
        return just_sent or Picture.objects.create(owner=user, thread=thread, webp=webp)


def upload_decoration(user: User, upload: UploadedFile, thread: Thread | None, *, is_icon: bool = False) -> Picture:
    """Stores a picture that outlives its uploader's account, for a thread's readers or, without one, for all."""
    webp = _reencode(user, upload, square=LOGO_SIDE if is_icon else 0)
    return Picture.objects.create(thread=thread, on_profile=not thread, webp=webp)


def set_avatar(user: User, upload: UploadedFile | None) -> None:
    _check_change(user)
    webp = upload and _reencode(user, upload, square=AVATAR_SIDE)
    with transaction.atomic():
        persona = own_persona(user)
        Picture.objects.filter(pk=persona.avatar_id).delete()
        persona.avatar = Picture.objects.create(owner=user, on_profile=True, webp=webp) if webp else None
        persona.save(update_fields=["avatar"])


@transaction.atomic
def set_signature(user: User, text: str) -> None:
    _check_change(user)
    source, document = read_markup(text)
    if len(source) > SIGNATURE_LENGTH:
        raise NotAllowed(_("A signature can have at most %(limit)d characters.") % {"limit": SIGNATURE_LENGTH})
    Picture.objects.filter(pk__in=markup.pictures(document), owner=user, thread=None).update(on_profile=True)
    persona = own_persona(user)
    persona.signature_source, persona.signature_html = source, markup.render(document)
    persona.save(update_fields=["signature_source", "signature_html"])


def set_block(user: User, other: User, *, blocked: bool) -> None:
    if blocked and other != user:
        Block.objects.get_or_create(account=user, blocked=other)
    else:
        Block.objects.filter(account=user, blocked=other).delete()


def _check_change(user: User) -> None:
    for policy in policies():
        policy.check_profile_change(user)


def _reencode(user: User, upload: UploadedFile, *, square: int = 0) -> bytes:
    # The picture libraries take memory that a process which only serves pages should not hold.
    from forum.pictures import redraw

    rates.spend(user, "picture")
    return redraw(upload, square=square)
