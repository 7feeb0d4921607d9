from django import template
from django.http import HttpRequest

from werewolf.accounts.joining import members_only
from werewolf.accounts.joining.forms import Newcomer

register = template.Library()
register.simple_tag(members_only.is_on, name="is_for_members_only")


@register.simple_tag
def may_register(request: HttpRequest) -> bool:
    return Newcomer(request).may_register
