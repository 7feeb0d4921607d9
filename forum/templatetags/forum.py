from collections.abc import Hashable
from datetime import datetime
from functools import lru_cache

from django import template
from django.utils.safestring import SafeString

from forum import markup, unread
from forum.access import Reader
from forum.actions.post_text import read_unchecked
from forum.ids import id_for
from forum.models import Persona
from forum.pages import parts
from forum.pages.fragments import filled, fragment
from forum.times import with_local_times

register = template.Library()


@register.simple_tag
def unread_counts(user: Reader, uncounted_owner: str = "") -> unread.Unread:
    return unread.unread_counts(user, uncounted_owner) if user and user.is_authenticated else unread.Unread()


@register.simple_tag
def draft_owner(user: Reader) -> str:
    """Names an account in its browser's drafts. It outlasts a rename, and no later account gets it."""
    return _draft_owner(user.pk)


@lru_cache(maxsize=2048)
def _draft_owner(account_id: int | None) -> str:
    return id_for("drafts", account_id)


@register.simple_tag
def avatar(persona: Persona) -> SafeString:
    return filled("forum/parts/avatar.html", parts.avatar_values(persona))


@register.simple_tag
def forum_icon(name: str) -> SafeString:
    return parts.icon(name)


@register.filter
def moment(value: datetime) -> SafeString:
    return filled("forum/parts/time.html", parts.TimeFormatter().values(value))


@register.filter
def bbcode(text: object) -> SafeString:
    """Renders text that is also posted, for an element of class `bb`."""
    return SafeString(markup.render(read_unchecked(str(text))[1]))


@register.filter
def local_times(text: object) -> str:
    return with_local_times(str(text))


@register.simple_tag(takes_context=True)
def include_once(context: template.Context, name: str, /, **facts: Hashable) -> SafeString:
    """Includes a template as `include ... only` does, but renders it once for each set of facts."""
    return fragment(name, context.get("csrf_token", ""), **facts)
