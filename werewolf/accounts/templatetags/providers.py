from django import template

from werewolf.accounts.providers import switched_on

register = template.Library()
register.simple_tag(switched_on, name="log_in_providers")
