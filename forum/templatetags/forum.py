from datetime import datetime
from functools import cache

from django import template
from django.template.loader import render_to_string
from django.utils import translation
from django.utils.safestring import SafeString

from forum import unread
from forum.access import Reader
from forum.models import Persona
from forum.pages import parts

register = template.Library()


@register.simple_tag
def unread_counts(user: Reader) -> unread.Unread:
    return unread.unread_counts(user) if user and user.is_authenticated else unread.Unread()


@register.simple_tag
def avatar(persona: Persona) -> SafeString:
    return SafeString(parts.avatar(persona))


@register.simple_tag
def forum_icon(name: str) -> SafeString:
    return SafeString(parts.icon(name))


@register.filter
def moment(value: datetime) -> SafeString:
    return SafeString(parts.Clock()(value))


@register.simple_tag
def include_once(name: str) -> SafeString:
    """A template that differs by language alone, rendered once per process."""
    return _rendered(name, translation.get_language())


@cache
def _rendered(name: str, language: str) -> SafeString:
    return SafeString(render_to_string(name))
