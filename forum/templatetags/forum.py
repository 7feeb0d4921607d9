from django import template

from forum import unread
from forum.access import Reader

register = template.Library()


@register.simple_tag
def unread_counts(user: Reader) -> unread.Unread:
    return unread.unread_counts(user) if user and user.is_authenticated else unread.Unread()
