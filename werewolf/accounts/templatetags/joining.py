from django import template

from werewolf.accounts.joining import members_only

register = template.Library()
register.simple_tag(members_only.is_on, name="is_for_members_only")
